import { clsx } from 'clsx';
import type { SearchResult } from '../../main/search/moment.ts';
import { formatClock } from '../../main/time/clock.ts';
import { open } from '../player/player.ts';
import { ask, useSearch } from '../search/search.ts';
import { Button } from '../ui/button.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Notice } from '../ui/states.tsx';

/** That a deep search is under way, and then how the language model reasoned. */
export function DeepReading({ result: { reasoning, moments } }: { result: SearchResult }) {
  const reading = useSearch(({ deep, busy }) => deep && busy);
  if (reading) {
    return (
      <Notice button={<Button onClick={() => ask({})}>Stop</Button>}>
        The language model is reading the best passages. Its choice will replace these results.
      </Notice>
    );
  }
  if (!reasoning) return null;
  const { model, intent, narrative, evidence } = reasoning;
  return (
    <details className="reasoning" open>
      <summary>How {model} read it</summary>
      <dl className="selectable">
        <dt>Intent</dt>
        <dd>{intent}</dd>
        <dt>Story</dt>
        <dd>{narrative}</dd>
        {evidence.length > 0 && <dt>Evidence</dt>}
        {evidence.map(({ start, end, text, isKey }, n) => (
          <dd key={n}>
            <button
              className={clsx({ 'is-key': isKey })}
              onClick={() =>
                inBackground(open({ assetId: moments[0]!.assetId, range: { start, end } }, { play: true }))
              }
            >
              <span className="fixed faint numeric">{formatClock(start)}</span>
              <span>{text}</span>
            </button>
          </dd>
        ))}
      </dl>
    </details>
  );
}
