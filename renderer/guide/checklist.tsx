import { clsx } from 'clsx';
import { Check, Ellipsis, Merge, Pencil, Play, SkipForward, Split, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { NumberedStep } from '../../main/guide/hint.ts';
import { open, playheadSeconds, usePlayer } from '../player/player.ts';
import { Button } from '../ui/button.tsx';
import { InlineField } from '../ui/inline-field.tsx';
import { Menu, type MenuItem, RightClickMenu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Thumbnail } from '../ui/thumbnail.tsx';
import { editSteps, moveTo, type Tutorial, useGuide } from './guide.ts';

function Row({ tutorial, step, isLast }: { tutorial: Tutorial; step: NumberedStep; isLast: boolean }) {
  const { number, text, start = 0, end = 0, still } = step;
  const { assetId, media } = tutorial;
  const { reached, skipped } = useGuide((state) => state.progress);
  const [renaming, setRenaming] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  const isNext = number === reached + 1;
  useEffect(() => {
    if (isNext) row.current!.scrollIntoView({ block: 'nearest' });
  }, [isNext]);

  function split() {
    const time = usePlayer.getState().deck?.source.assetId === assetId ? playheadSeconds() : undefined;
    const at = time !== undefined && time > start + 0.5 && time < end - 0.5 ? time : undefined;
    inBackground(editSteps({ kind: 'split', step: number, at }));
  }
  const edit = (kind: 'merge' | 'delete') => () => inBackground(editSteps({ kind, step: number }));
  const items: MenuItem[] = [
    {
      label: 'Open in the player',
      icon: Play,
      disabled: !media,
      run: () => inBackground(open({ assetId: assetId!, range: { start, end }, note: text }, { play: true })),
    },
    { label: 'Rename', icon: Pencil, startsGroup: true, run: () => setRenaming(true) },
    { label: 'Split', icon: Split, run: split },
    { label: 'Merge with the next', icon: Merge, disabled: isLast, run: edit('merge') },
    { label: 'Delete', icon: Trash2, run: edit('delete') },
  ];
  const [Mark, state] = skipped.includes(number) ? [SkipForward, 'skipped'] : [Check, 'done'];
  return (
    <RightClickMenu items={items}>
      <li ref={row} tabIndex={-1} className={clsx('row', { behind: number <= reached, next: isNext })}>
        {renaming ? (
          <InlineField
            label="Title of the step"
            value={text}
            onDone={(title) => {
              setRenaming(false);
              if (title && title !== text)
                inBackground(editSteps({ kind: 'rename', step: number, text: title }));
            }}
          />
        ) : (
          <button
            type="button"
            className="row grow"
            aria-current={isNext ? 'step' : undefined}
            title={text}
            onClick={() => inBackground(moveTo(number - 1))}
          >
            <span className="step-number numeric">
              {number <= reached ? (
                <Mark role="img" aria-hidden={false} aria-label={`${number}, ${state}`} />
              ) : (
                number
              )}
            </span>
            {assetId && still !== undefined && <Thumbnail assetId={assetId} media={media} time={still} />}
            <span className="step-title grow">{text}</span>
          </button>
        )}
        <Menu items={items}>
          <Button look="quiet" className="icon" icon={Ellipsis} aria-label={`Edit step ${number}`} />
        </Menu>
      </li>
    </RightClickMenu>
  );
}

export function Checklist({ tutorial, steps }: { tutorial: Tutorial; steps: NumberedStep[] }) {
  return (
    <ol className="checklist scroller" aria-label="Steps">
      {steps.map((step) => (
        <Row key={step.number} tutorial={tutorial} step={step} isLast={step.number === steps.length} />
      ))}
    </ol>
  );
}
