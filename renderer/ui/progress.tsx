import prettyBytes from 'pretty-bytes';
import type { Progress } from '../../main/base/job.ts';
import { describeTimeLeft } from '../../main/time/clock.ts';
import { Spinner } from './states.tsx';
import { nameOf } from './words.ts';

/** A task whose amount of work is not known. */
export const busyWith = (task: string): Progress => ({ task, done: 0, total: 0, unit: 'files' });

function amountOf({ done, total, unit }: Progress): string {
  if (unit === 'bytes') return `${prettyBytes(done)} of ${prettyBytes(total)}`;
  return unit === 'files' ? `${done} of ${total} files` : `${Math.floor((100 * done) / total)}%`;
}

/** One task: what it is, how far it has come and how long it has left. */
export function TaskProgress({ progress }: { progress: Progress }) {
  const { task, item, done, total, secondsLeft } = progress;
  return (
    <div className="task">
      <div className="row">
        <Spinner />
        <span className="grow clipped" title={task}>
          {task}
        </span>
      </div>
      {item && (
        <div className="faint clipped" title={item}>
          {nameOf(item)}
        </div>
      )}
      {total > 0 && (
        <>
          <progress aria-label={task} value={done} max={total} />
          <div className="row faint numeric">
            <span className="grow clipped">{amountOf(progress)}</span>
            {secondsLeft !== undefined && <span className="fixed">{describeTimeLeft(secondsLeft)}</span>}
          </div>
        </>
      )}
    </div>
  );
}
