import { sum } from '../../base/numbers.ts';
import type { TermMatches } from '../term-matches.ts';
import { type Recording, unitLogits } from './recordings.ts';

/** Log odds that a line is the one that answers, for each of its features. docs/passages.md says how they were found. */
const ODDS = {
  reader: 0.24,
  reranker: 0.2,
  meaning: 2,
  /** The query's words count only where the reader has no say. */
  wordingIfUnread: 1.35,
  /** An answer often follows the line that sounds like the query. */
  meaningBefore: 1.3,
  byFirstNamed: 1.3,
  byAnyNamed: 0.45,
  logLength: 0.55,
  asks: -0.5,
};
/** A line that the reader did not see is taken to be this far under its best. */
const UNREAD = -10;

/** Each line's chance of being the one that answers, if one of this recording's does. */
export function keyChances(recording: Recording, matches: TermMatches): number[] {
  const { discourse, cosines, named, answers } = recording;
  const logits = unitLogits(recording);
  const bestAnswer = Math.max(...answers.values());
  const weights = discourse.units.flatMap(({ lines }, unit) =>
    lines.map((line) => {
      const { id, index, row, speaker, length, text } = line;
      const answer = answers.has(line) ? Math.max(UNREAD, answers.get(line)! - bestAnswer) : UNREAD;
      const place = speaker ? named.indexOf(speaker) : -1;
      return Math.exp(
        ODDS.reader * answer +
          ODDS.reranker * logits[unit]! +
          ODDS.meaning * cosines[row]! +
          (index > 0 ? ODDS.meaningBefore * cosines[discourse.lines[index - 1]!.row]! : 0) +
          (answers.size === 0 ? ODDS.wordingIfUnread * matches.shareOf(matches.bitsOf(id)) : 0) +
          ODDS.byFirstNamed * Number(place === 0) +
          ODDS.byAnyNamed * Number(place >= 0) +
          ODDS.logLength * Math.log(length) +
          ODDS.asks * Number(/[?？]$/.test(text)),
      );
    }),
  );
  const all = sum(weights);
  return weights.map((weight) => weight / all);
}
