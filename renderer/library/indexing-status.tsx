import { Check, CircleAlert, Feather, Pause, Play } from 'lucide-react';
import type { ChannelStatus } from '../../main/library/status.ts';
import { describeTimeLeft } from '../../main/time/clock.ts';
import { ActionButton } from '../app/action-button.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { CHANNEL_ORDER, KINDS } from '../ui/channels.ts';
import { showDialog } from '../ui/dialog.tsx';
import { inBackground } from '../ui/messages.tsx';
import { TaskProgress } from '../ui/progress.tsx';
import { counted, formatAmount } from '../ui/words.ts';
import { keepIndexing, setGentle, useLibrary } from './library.ts';
import { lackingOf, ProblemsDialog } from './problems-dialog.tsx';

const isUnfinished = ({ done, total }: ChannelStatus) => done < total;

function describe(status: ChannelStatus, paused: boolean, working: boolean): string {
  const { done, total, secondsLeft, lacking } = status;
  if (!isUnfinished(status)) return total > 0 ? formatAmount(total) : 'None';
  // A stage may be going on without an optional model.
  if (lacking && !working) return 'No model';
  const share = `${Math.floor((100 * done) / total)}%`;
  return secondsLeft === undefined || paused ? share : `${share} · ${describeTimeLeft(secondsLeft)}`;
}

function ChannelLine({ status, paused }: { status: ChannelStatus; paused: boolean }) {
  const { channel, done, total } = status;
  const { icon: Icon, label } = KINDS[channel];
  const working = useLibrary((library) => library.progress !== undefined);
  return (
    <li className={`tint-${channel}`}>
      <div className="row">
        <Icon className="tinted" />
        <span className="grow soft">{label}</span>
        <span className="faint numeric">{describe(status, paused, working)}</span>
      </div>
      {isUnfinished(status) && <progress aria-label={`${label} indexed`} value={done} max={total} />}
    </li>
  );
}

function Activity() {
  const progress = useLibrary((library) => library.progress);
  const paused = useLibrary((library) => library.status!.paused);
  const failure = useLibrary((library) => library.indexingFailure);
  if (failure) {
    return (
      <div className="stack" role="alert">
        <span className="danger selectable">{failure}</span>
        <Button onClick={() => void keepIndexing()}>Try again</Button>
      </div>
    );
  }
  // A stage's own bar is among the channels.
  return (
    progress &&
    !paused && <TaskProgress progress={progress.unit === 'seconds' ? { ...progress, total: 0 } : progress} />
  );
}

export function IndexingStatus() {
  const status = useLibrary((library) => library.status!);
  const working = useLibrary((library) => library.progress !== undefined);
  const stopped = useLibrary((library) => library.indexingFailure !== undefined);
  const { channels, paused, gentle, problems } = status;
  const troubles = problems.length + lackingOf(status).length;
  let title = channels.some(isUnfinished) ? 'Partly indexed' : 'Up to date';
  if (stopped) title = 'Indexing stopped';
  else if (paused) title = 'Indexing paused';
  else if (working) title = 'Indexing';
  return (
    <section className="indexing stack" aria-label="Indexing">
      <div className="row">
        <h3 className="row grow" aria-live="polite">
          <span className="clipped">{title}</span>
          {title === 'Up to date' && <Check className="good" />}
        </h3>
        <div className="tools">
          <IconButton
            label="Index gently, to leave the computer to your editor"
            icon={Feather}
            aria-pressed={gentle}
            onClick={() => inBackground(setGentle(!gentle))}
          />
          <ActionButton
            action="togglePause"
            label={paused ? 'Resume indexing' : 'Pause indexing'}
            className={paused ? 'active' : undefined}
            icon={paused ? Play : Pause}
          />
        </div>
      </div>
      <Activity />
      <ul className="stack">
        {[...CHANNEL_ORDER, 'voices', 'camera'].map((name) => (
          <ChannelLine
            key={name}
            status={channels.find(({ channel }) => channel === name)!}
            paused={paused}
          />
        ))}
      </ul>
      {troubles > 0 && (
        <Button className="danger" icon={CircleAlert} onClick={() => showDialog(<ProblemsDialog />)}>
          {counted(troubles, 'problem')}
        </Button>
      )}
    </section>
  );
}
