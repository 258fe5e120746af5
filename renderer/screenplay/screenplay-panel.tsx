import { useQuery } from '@tanstack/react-query';
import { Download, ScrollText, Sparkles } from 'lucide-react';
import type { Entry, ScreenplayFormat } from '../../main/story/screenplay/entries.ts';
import { call } from '../bridge/calls.ts';
import { usePlayer } from '../player/player.ts';
import type { Source } from '../player/source.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { TaskProgress } from '../ui/progress.tsx';
import { Empty, Failed, Notice } from '../ui/states.tsx';
import { counted } from '../ui/words.ts';
import { describeShots, exportScreenplay, FORMAT_LABELS, screenplayKey, useDescribing } from './actions.ts';
import { EntryList } from './entry-list.tsx';

function Tools({ source, entries }: { source: Source; entries: Entry[] }) {
  const running = useDescribing((state) => state.running);
  const shots = entries.filter((entry) => entry.kind === 'shot');
  const speakers = new Set(entries.flatMap((entry) => (entry.kind === 'dialogue' && entry.speaker) || []));
  const counts = [
    shots.length > 0 && counted(shots.length, 'shot'),
    speakers.size > 0 && counted(speakers.size, 'speaker'),
  ];
  const formats = Object.entries(FORMAT_LABELS).map(([format, label]) => ({
    label,
    run: () => inBackground(exportScreenplay(source, format as ScreenplayFormat)),
  }));
  return (
    <div className="row screenplay-tools">
      <div className="grow faint">
        {running?.progress ? <TaskProgress progress={running.progress} /> : counts.filter(Boolean).join(', ')}
      </div>
      {running && <Button onClick={running.stop}>Stop</Button>}
      {!running && shots.some(({ action }) => !action) && (
        <IconButton
          label="Write action lines with the language model"
          icon={Sparkles}
          onClick={() => inBackground(describeShots(source))}
        />
      )}
      <Menu items={formats}>
        <Button
          look="quiet"
          className="icon"
          icon={Download}
          aria-label="Export the screenplay"
          title="Export the screenplay"
        />
      </Menu>
    </div>
  );
}

function Written({ source }: { source: Source }) {
  const { data, error, refetch } = useQuery({
    queryKey: screenplayKey(source.assetId),
    queryFn: () => call('screenplay', { file: source.assetId }),
  });
  if (error) return <Failed title="The screenplay cannot be read" message={error.message} retry={refetch} />;
  if (!data) return <Empty title="Reading the screenplay…" />;
  const { entries, notes } = data;
  if (entries.length === 0) {
    return (
      <Empty icon={ScrollText} title="Nothing in the screenplay">
        {notes.join(' ') || 'No shots, speech, sounds or text were found in this file.'}
      </Empty>
    );
  }
  return (
    <>
      <Tools source={source} entries={entries} />
      {notes.length > 0 && <Notice>{notes.join(' ')}</Notice>}
      <EntryList source={source} entries={entries} />
    </>
  );
}

export function ScreenplayPanel() {
  const source = usePlayer((state) => state.deck?.source);
  return source ? (
    <Written key={source.assetId} source={source} />
  ) : (
    <Empty icon={ScrollText} title="No screenplay">
      The shots, dialogue, sounds and on-screen text of the file in the player appear here.
    </Empty>
  );
}
