import { useQuery } from '@tanstack/react-query';
import { Check, ChevronLeft, CircleCheck, SkipForward } from 'lucide-react';
import type { Hint, NumberedStep } from '../../main/guide/hint.ts';
import { call } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty } from '../ui/states.tsx';
import { goBack, markDone, moveTo, skip, type Tutorial, useGuide } from './guide.ts';
import { StepClip } from './step-clip.tsx';

const percent = (chance: number) => `${Math.round(100 * chance)}%`;

function Reasons({ hint: { why, confidence, alternatives } }: { hint: Hint }) {
  return (
    <>
      <p className="faint selectable">
        {why} {percent(confidence)} sure.
      </p>
      {alternatives.map(({ current, next, confidence: chance }) => (
        <Button
          key={current?.number ?? 0}
          look="quiet"
          className="alternative"
          onClick={() => inBackground(moveTo(current?.number ?? 0))}
        >
          <span className="clipped">Or {next ? `${next.number}. ${next.text}` : 'all done'}</span>
          {percent(chance)}
        </Button>
      ))}
    </>
  );
}

/** The tutorial's own words, until a language model has put them more briefly. */
function Wording({ tutorial, step }: { tutorial: number; step: NumberedStep }) {
  const work = useGuide((state) => state.said);
  const { data } = useQuery({
    queryKey: ['advice', tutorial, step, work],
    queryFn: ({ signal }) => call('advice', { tutorial, reached: step.number - 1, work }, { signal }),
  });
  const words = data?.advice ?? step.detail;
  return words.replace(/\.$/, '') !== step.text && <p className="soft selectable">{words}</p>;
}

export function HintCard({
  tutorial,
  steps,
  plays,
}: {
  tutorial: Tutorial;
  steps: NumberedStep[];
  plays: boolean;
}) {
  const reached = useGuide((state) => state.progress.reached);
  const hint = useGuide((state) => state.hint);
  const [current, next] = [steps[reached - 1], steps[reached]];
  const { id, assetId, media } = tutorial;
  return (
    <div className="hint-card scroller stack" role="group" aria-label="Hint" tabIndex={0}>
      {next ? (
        <div className="next-step">
          {plays && assetId && next.start !== undefined && (
            <StepClip assetId={assetId} media={media} start={next.start} end={next.end!} />
          )}
          <div className="stack">
            <p className="heading">
              Next: step {next.number} of {steps.length}
            </p>
            <h2 className="selectable">{next.text}</h2>
            <p className="controls">
              {[...next.menus, ...next.shortcuts].map((control) => (
                <kbd key={control}>{control}</kbd>
              ))}
            </p>
          </div>
        </div>
      ) : (
        <Empty icon={CircleCheck} title="Done: that was the last step" />
      )}
      {hint && current && (
        <p className="soft clipped">
          Now: {current.number}. {current.text}
        </p>
      )}
      {hint && <Reasons hint={hint} />}
      {next && <Wording tutorial={id} step={next} />}
    </div>
  );
}

export function StepButtons({ count }: { count: number }) {
  const reached = useGuide((state) => state.progress.reached);
  return (
    <>
      <Button icon={ChevronLeft} disabled={reached === 0} onClick={() => inBackground(goBack())}>
        Back
      </Button>
      <Button icon={SkipForward} disabled={reached >= count} onClick={() => inBackground(skip())}>
        Skip
      </Button>
      <Button
        look="primary"
        icon={Check}
        disabled={reached >= count}
        onClick={() => inBackground(markDone())}
      >
        Done
      </Button>
    </>
  );
}
