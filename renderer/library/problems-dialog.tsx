import { CircleCheck, RotateCw } from 'lucide-react';
import type { LibraryStatus, Problem } from '../../main/library/status.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { KINDS } from '../ui/channels.ts';
import { closeDialog, Dialog } from '../ui/dialog.tsx';
import { inBackground } from '../ui/messages.tsx';
import { REVEAL, reveal } from '../ui/reveal.ts';
import { Empty, Notice } from '../ui/states.tsx';
import { counted, nameOf } from '../ui/words.ts';
import { retry, useLibrary } from './library.ts';

const MOST_LISTED = 200;

/** Why models could not be had, each reason once. */
export const lackingOf = ({ channels }: LibraryStatus): string[] => [
  ...new Set(channels.flatMap(({ lacking }) => lacking ?? [])),
];

function ProblemLine({ problem: { path, kind, reason, channel } }: { problem: Problem }) {
  return (
    <li className="row">
      <div className="grow">
        <div className="clipped" title={path}>
          {nameOf(path)}
        </div>
        <p className="faint selectable">
          {channel && `${KINDS[channel].label}: `}
          {reason}
        </p>
      </div>
      <div className="tools">
        {kind === 'failed' && (
          <IconButton
            label={`Retry ${nameOf(path)}`}
            icon={RotateCw}
            onClick={() => inBackground(retry([path]))}
          />
        )}
        <IconButton {...REVEAL} onClick={() => reveal(path)} />
      </div>
    </li>
  );
}

export function ProblemsDialog() {
  const status = useLibrary((library) => library.status!);
  const { problems } = status;
  const lacking = lackingOf(status);
  const footer = (
    <>
      <Button onClick={() => inBackground(retry())}>Retry all</Button>
      <Button data-first-focus onClick={closeDialog}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="What could not be indexed" className="problems" footer={footer}>
      {lacking.map((reason) => (
        <Notice key={reason} failure>
          {reason}
        </Notice>
      ))}
      {lacking.length > 0 && (
        <p className="soft">
          The rest is indexed all the same. Connect to the internet and retry, or name a folder of models in
          Settings.
        </p>
      )}
      {problems.length + lacking.length === 0 && (
        <Empty icon={CircleCheck} title="Nothing is in trouble now" />
      )}
      {problems.length > 0 && (
        <ul className="stack">
          {problems.slice(0, MOST_LISTED).map((problem) => (
            <ProblemLine key={`${problem.channel} ${problem.path}`} problem={problem} />
          ))}
        </ul>
      )}
      {problems.length > MOST_LISTED && (
        <p className="faint">
          And {counted(problems.length - MOST_LISTED, 'other')}, which “rushes status” lists.
        </p>
      )}
    </Dialog>
  );
}
