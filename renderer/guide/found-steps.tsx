import { useQuery } from '@tanstack/react-query';
import { SearchX, X } from 'lucide-react';
import { call } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty, Failed } from '../ui/states.tsx';
import { moveTo, openTutorial, useGuide } from './guide.ts';

const close = () => useGuide.setState({ question: undefined });

async function land(tutorial: number, number: number): Promise<void> {
  close();
  await openTutorial(tutorial);
  await moveTo(number - 1);
}

/** The steps come at once. A language model's answer follows, if one is set up. */
export function FoundSteps({ question }: { question: string }) {
  const asking = (explain: boolean) => ({
    queryKey: ['found steps', question, explain],
    queryFn: ({ signal }: { signal: AbortSignal }) => call('findStep', { question, explain }, { signal }),
    gcTime: 0,
  });
  const { data, error, refetch } = useQuery(asking(false));
  const explained = useQuery({ ...asking(true), enabled: Boolean(data?.found.length) });
  const answer = explained.data?.answer;
  return (
    <div className="hint-card scroller stack" role="group" aria-label="Steps that answer">
      <div className="row">
        <h2 className="grow clipped">{question}</h2>
        <Button look="quiet" className="icon" icon={X} aria-label="Close the answers" onClick={close} />
      </div>
      {error && <Failed title="The tutorials cannot be searched" message={error.message} retry={refetch} />}
      {!data && !error && <Empty title="Searching the tutorials…" />}
      {data?.found.length === 0 && <Empty icon={SearchX} title="No tutorial shows that" />}
      {answer && <p className="selectable">{answer.text}</p>}
      {explained.error && <p className="faint">{explained.error.message}</p>}
      {data?.found.map(({ tutorial, title, step }, n) => (
        <button
          key={n}
          type="button"
          className="found-step"
          onClick={() => inBackground(land(tutorial, step.number))}
        >
          <strong>{step.text}</strong>
          <span className="faint clipped">
            {title}, step {step.number}
            {n === answer?.index && ': the answer’s source'}
          </span>
        </button>
      ))}
    </div>
  );
}
