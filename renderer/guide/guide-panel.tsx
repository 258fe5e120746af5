import { GraduationCap, ListX } from 'lucide-react';
import { type KeyboardEvent, useEffect } from 'react';
import { useRemembered } from '../app/session.ts';
import { Button } from '../ui/button.tsx';
import { showDialog } from '../ui/dialog.tsx';
import { inBackground } from '../ui/messages.tsx';
import { TaskProgress } from '../ui/progress.tsx';
import { Empty, Failed, Notice } from '../ui/states.tsx';
import { Checklist } from './checklist.tsx';
import { FoundSteps } from './found-steps.tsx';
import { chooseTutorials, openTutorial, placeWork, type Tutorial, useGuide } from './guide.ts';
import { HintCard, StepButtons } from './hint-card.tsx';
import { PasteDialog } from './paste-dialog.tsx';
import { ShelfBar } from './shelf-bar.tsx';
import { useSmallGuide } from './small-guide.tsx';

const QUESTION = /[?？؟]$|^(how|what|where|which|why|can i)\b/i;

function takeLine({ key, currentTarget: field, nativeEvent }: KeyboardEvent<HTMLInputElement>): void {
  const line = field.value.trim();
  if (key !== 'Enter' || nativeEvent.isComposing || line === '') return;
  field.value = '';
  useGuide.setState({ question: QUESTION.test(line) ? line : undefined });
  if (!QUESTION.test(line)) inBackground(placeWork({ said: [line] }));
}

function Beside({ tutorial }: { tutorial: Tutorial }) {
  const { steps, task, failure, question } = useGuide();
  const isSmallOpen = useSmallGuide((state) => state.window !== undefined);
  if (question) return <FoundSteps question={question} />;
  if (failure)
    return (
      <Failed
        title="This tutorial cannot be read"
        message={failure}
        retry={() => openTutorial(tutorial.id)}
      />
    );
  if (task)
    return (
      <div className="hint-card">
        <TaskProgress progress={task} />
      </div>
    );
  if (!steps) return <Empty title="Finding the steps…" />;
  if (steps.length > 0) return <HintCard tutorial={tutorial} steps={steps} plays={!isSmallOpen} />;
  return (
    <Empty icon={ListX} title="No steps were found">
      {tutorial.assetId && !tutorial.media && 'Its recording has left the library. Add it again.'}
    </Empty>
  );
}

export function GuidePanel() {
  const { tutorial, steps, notes, shelf } = useGuide();
  useEffect(() => {
    if (!useGuide.getState().tutorial) inBackground(openTutorial(useRemembered.getState().tutorialId));
  }, []);
  if (!tutorial && shelf.length > 0) return <Empty title="Opening the tutorial…" />;
  if (!tutorial) {
    const buttons = (
      <>
        <Button onClick={() => inBackground(chooseTutorials())}>Add tutorials…</Button>
        <Button onClick={() => showDialog(<PasteDialog />)}>Paste a written guide…</Button>
      </>
    );
    return (
      <Empty icon={GraduationCap} title="No tutorials yet" buttons={buttons}>
        Add a video or a written guide. Rushes finds its steps, and says which comes next as you work.
      </Empty>
    );
  }
  return (
    <div className="guide">
      <div className="guide-columns">
        <div>
          <ShelfBar tutorial={tutorial} />
          {steps && notes.map((note) => <Notice key={note}>{note}</Notice>)}
          {steps && steps.length > 0 && <Checklist tutorial={tutorial} steps={steps} />}
        </div>
        <div>
          <Beside tutorial={tutorial} />
        </div>
      </div>
      <div className="bar guide-foot">
        <input
          className="field grow"
          aria-label="Say what you have done, or ask how"
          placeholder="Say what you did, or ask how"
          data-first-focus
          onKeyDown={takeLine}
        />
        <StepButtons count={steps?.length ?? 0} />
      </div>
    </div>
  );
}
