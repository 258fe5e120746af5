import { MessageCircleOff } from 'lucide-react';
import type { CheckedSentence, Verdict } from '../../main/answers/answer.ts';
import { Button } from '../ui/button.tsx';
import { busyWith, TaskProgress } from '../ui/progress.tsx';
import { Empty, Notice } from '../ui/states.tsx';
import { AnswerView } from './answer-view.tsx';
import { AskForm } from './ask-form.tsx';
import { submit, useAsk } from './ask.ts';
import { Citations } from './citations.tsx';

const VERDICTS: Record<Verdict, string> = {
  supported: 'Supported',
  contradicted: 'Contradicted',
  silent: 'Not in the footage',
};
const INTRODUCTIONS = {
  ask: 'An answer is a short report. Each statement cites the clips that support it.',
  verify: 'For each sentence, see whether the footage supports it, contradicts it or is silent.',
};

function CheckedSentences({ sentences }: { sentences: CheckedSentence[] }) {
  return (
    <ol className="statements" aria-label="Sentences">
      {sentences.map(({ text, verdict, reason, citations, against }, n) => (
        <li key={n}>
          <p className="selectable" dir="auto">
            {text} <strong className={`verdict ${verdict}`}>{VERDICTS[verdict]}</strong>
          </p>
          {reason && <p className="faint">{reason}</p>}
          <Citations citations={citations} note={text} lead={verdict === 'silent' ? 'Nearest' : undefined} />
          <Citations citations={against} note={text} lead="Against" />
        </li>
      ))}
    </ol>
  );
}

export function AskPanel() {
  const { mode, working, failure, ...results } = useAsk();
  const answer = mode === 'ask' ? results.answer : undefined;
  const verification = mode === 'verify' ? results.verification : undefined;
  const withoutModel = failure?.ofModel && mode === 'ask' && (
    <Button onClick={() => submit({ quotesOnly: true })}>Answer without it</Button>
  );
  return (
    <div className="scroller ask">
      <AskForm />
      {failure && (
        <Notice failure button={withoutModel}>
          {failure.message}
        </Notice>
      )}
      {(answer ?? verification)?.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <div className="ask-result stack">
        {working && <TaskProgress progress={working.progress ?? busyWith('Starting')} />}
        {answer?.statements.length === 0 && (
          <Empty icon={MessageCircleOff} title="The footage does not answer this" />
        )}
        {answer && <AnswerView answer={answer} />}
        {verification && <CheckedSentences sentences={verification.sentences} />}
        {!(working ?? failure ?? answer ?? verification) && <p className="faint">{INTRODUCTIONS[mode]}</p>}
      </div>
    </div>
  );
}
