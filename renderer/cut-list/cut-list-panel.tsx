import {
  Check,
  ChevronDown,
  ListVideo,
  Pencil,
  Play,
  Plus,
  Redo2,
  Share,
  Square,
  Trash2,
  Undo2,
} from 'lucide-react';
import { useState } from 'react';
import { framesOf } from '../../main/time/frames.ts';
import { lengthOf } from '../../main/time/ranges.ts';
import { DEFAULT_RATE } from '../../main/time/rates.ts';
import { formatTimecode } from '../../main/time/timecode.ts';
import { ActionButton } from '../app/action-button.tsx';
import { perform } from '../app/perform.ts';
import { usePlayer } from '../player/player.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { askToConfirm } from '../ui/dialog.tsx';
import { InlineField } from '../ui/inline-field.tsx';
import { Shortcut } from '../ui/keys.tsx';
import { Menu, type MenuItem } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty } from '../ui/states.tsx';
import { counted } from '../ui/words.ts';
import { ClipTable } from './clip-table.tsx';
import { changeCutList, deleteCutList, openCutList, redo, undo, useCutList } from './cut-list.ts';

function ListChoice() {
  const { lists, list, clips } = useCutList();
  const [renaming, setRenaming] = useState(false);
  if (!list) return <h2>Cut list</h2>;
  if (renaming) {
    const finish = (name?: string) => {
      setRenaming(false);
      if (name) inBackground(changeCutList({ name }));
    };
    return <InlineField label="Cut list’s name" value={list.name} onDone={finish} />;
  }
  const confirmDeletion = () =>
    askToConfirm(
      `Delete “${list.name}”?`,
      `The list and its ${counted(clips.length, 'clip')} will be gone for good. No footage is deleted.`,
      'Delete',
      () => inBackground(deleteCutList(list.id)),
    );
  const items: MenuItem[] = [
    ...lists.map(({ id, name }) => ({
      label: name,
      icon: id === list.id ? Check : undefined,
      run: () => inBackground(openCutList(id)),
    })),
    {
      label: 'New cut list',
      icon: Plus,
      shortcut: 'newCutList',
      startsGroup: true,
      run: () => perform('newCutList'),
    },
    { label: 'Rename', icon: Pencil, run: () => setRenaming(true) },
    { label: 'Delete…', icon: Trash2, run: confirmDeletion },
  ];
  return (
    <Menu items={items}>
      <Button look="quiet" className="list-choice" aria-label={`Cut list: ${list.name}`}>
        <span className="clipped">{list.name}</span>
        <ChevronDown />
      </Button>
    </Menu>
  );
}

function RunningLength() {
  const { clips, list } = useCutList();
  const rate = list?.sequence.rate ?? DEFAULT_RATE;
  const frames = clips.reduce((sum, clip) => sum + framesOf({ start: 0, end: lengthOf(clip) }, rate).out, 0);
  return (
    <span className="faint grow numeric clipped">
      {clips.length > 0 &&
        `${counted(clips.length, 'clip')} · ${formatTimecode(frames, { rate, dropFrame: false })}`}
    </span>
  );
}

export function CutListPanel() {
  const empty = useCutList(({ clips }) => clips.length === 0);
  const toUndo = useCutList(({ past }) => past.at(-1)?.label.toLowerCase());
  const toRedo = useCutList(({ future }) => future.at(-1)?.label.toLowerCase());
  const playing = usePlayer((state) => state.queue !== undefined);
  return (
    <section id="cut-list" className="panel" aria-label="Cut list" tabIndex={-1}>
      <div className="bar">
        <ListChoice />
        <RunningLength />
        <div className="tools">
          <IconButton
            label={`Undo ${toUndo ?? ''}`}
            shortcut="undo"
            icon={Undo2}
            disabled={!toUndo}
            onClick={undo}
          />
          <IconButton
            label={`Redo ${toRedo ?? ''}`}
            shortcut="redo"
            icon={Redo2}
            disabled={!toRedo}
            onClick={redo}
          />
          <ActionButton
            action={playing ? 'stop' : 'playCut'}
            label={playing ? 'Stop the cut' : undefined}
            icon={playing ? Square : Play}
            disabled={empty}
          />
        </div>
        <Button icon={Share} disabled={empty} onClick={() => perform('export')}>
          Export…
        </Button>
      </div>
      {empty ? (
        <Empty icon={ListVideo} title="No clips yet">
          Press <Shortcut action="addToCut" /> to add what is in the player. Then export the list to your
          editor.
        </Empty>
      ) : (
        <ClipTable />
      )}
    </section>
  );
}
