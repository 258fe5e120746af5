import { type Range, spanOf } from '../../time/ranges.ts';
import { budgetOf } from '../hit.ts';
import type { TermMatches } from '../term-matches.ts';
import { type Line, linesIn, SILENCE_SECONDS, type Span, talkAround } from './discourse.ts';
import { bestExtent, weighExtents } from './extent.ts';
import { keyChances } from './key-line.ts';
import type { Question } from './question.ts';
import type { Candidate, Recording } from './recordings.ts';

export interface Passage extends Range {
  recording: Recording;
  key: Line;
  /** The windows that speak for it. */
  candidates: Candidate[];
  /** That it is the answer, if this recording has one. */
  chance: number;
}

const PASSAGES_A_RECORDING = 4;
/** A further passage needs a line this near to the query, beside the nearest, or it only borders on an answer. */
const OWN_LIKENESS = 0.6;
/** Passages closer than this would be shown as one. */
const APART_SECONDS = 0.6;

const touch = (a: Span, b: Span) => a.first <= b.last && b.first <= a.last;
const gapBetween = (a: Range, b: Range) => Math.max(a.start - b.end, b.start - a.end);

/** A beat holds the line that sets its key up and the one that reacts to it, unless a silence parts them. */
function setUpAndReaction({ discourse: { lines } }: Recording, key: Line): Line[] {
  return lines
    .slice(Math.max(0, key.index - 1), key.index + 2)
    .filter((line) => gapBetween(line, key) <= SILENCE_SECONDS);
}

/** A recording's likeliest passage, then the likeliest of what is left, and so on. */
export function passagesIn(
  recording: Recording,
  question: Question,
  matches: TermMatches,
  quick?: boolean,
): Passage[] {
  const keys = keyChances(recording, matches);
  const isStory = question.intent === 'story' || recording.named.length > 0;
  const passages: Passage[] = [];
  let extents = weighExtents(recording, question, matches, keys);
  const likeness = ({ id, row }: Line) => recording.cosines[row]! + 0.5 * matches.shareOf(matches.bitsOf(id));
  const likest = (lines: Line[]) => lines.reduce((most, line) => Math.max(most, likeness(line)), 0);
  const enough = OWN_LIKENESS * likest(recording.discourse.lines);
  // Long stretches of talk have more spans, and would outweigh a short take that fits far better.
  const { window: likeliest } = recording.candidates.reduce((a, b) => (b.logit > a.logit ? b : a));
  const talk = talkAround(recording.discourse, likeliest);
  while (passages.length < budgetOf(PASSAGES_A_RECORDING, quick)) {
    const extent = bestExtent(passages.length === 0 ? extents.filter((own) => touch(own, talk)) : extents);
    if (!extent) break;
    const lines = linesIn(recording.discourse, extent);
    if (passages.length > 0 && likest(lines) < enough) break;
    const key = lines.reduce((best, line) => (keys[line.index]! > keys[best.index]! ? line : best));
    const range = spanOf([extent, ...(isStory ? setUpAndReaction(recording, key) : [])]);
    // The first passage is the answer of its stretch of talk, so all that was read of that speaks for it.
    const reach = passages.length === 0 ? talk : extent;
    const candidates = recording.candidates.filter(({ window }) => touch(window, reach));
    passages.push({ ...range, recording, key, candidates, chance: extent.chance });
    extents = extents.filter((other) => gapBetween(other, range) > APART_SECONDS);
  }
  return passages;
}
