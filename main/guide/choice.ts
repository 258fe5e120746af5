import { dot, toUnitLength } from '../../native-models/vectors.ts';
import { blend, type Sight, type Utterance } from './recording.ts';
import { isCamera } from './screen-clues.ts';
import { stemsOf } from './vocabulary.ts';

/** What a whole tutorial, or all the work so far, is about. */
export interface Gist {
  /** Each stem's weight, which grows slowly with its count. */
  words: Map<string, number>;
  meaning?: Float32Array;
  look?: Float32Array;
}

const WORTH = { words: 1, meaning: 0.3, look: 0.5 };
/** Unrelated talk and unrelated pictures are about this alike. */
const CHANCE = { meaning: 0.3, look: 0.6 };
/** Under this score a tutorial is of another task. */
export const LEAST_FIT = 0.1;

const meanOf = (vectors: Float32Array[]) => (vectors.length > 0 ? toUnitLength(blend(vectors)) : undefined);

export function gistOf(said: Utterance[], sights: Sight[], written: string[] = []): Gist {
  const counts = new Map<string, number>();
  const shown = new Set(sights.flatMap(({ appeared }) => appeared));
  for (const stems of [...said.map((line) => line.stems), ...[...shown, ...written].map(stemsOf)])
    for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return {
    words: new Map(Array.from(counts, ([stem, count]) => [stem, 1 + Math.log(count)])),
    meaning: meanOf(said.map(({ meaning }) => meaning)),
    // Every program's window looks much like any other's.
    look: meanOf(sights.flatMap((sight) => (isCamera(sight) ? (sight.look ?? []) : []))),
  };
}

/** How well each tutorial of a pool fits the work. */
export function fitsOf(work: Gist, pool: Gist[]): number[] {
  const holders = new Map<string, number>();
  for (const { words } of pool)
    for (const stem of words.keys()) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  const rarityOf = (stem: string) => Math.log((pool.length + 1) / ((holders.get(stem) ?? 0.5) + 0.5)) + 0.1;
  const lengthOf = ({ words }: Gist) => {
    let squares = 0;
    for (const [stem, weight] of words) squares += (weight * rarityOf(stem)) ** 2;
    return Math.sqrt(squares) || 1;
  };
  const own = lengthOf(work);
  return pool.map((gist) => {
    let shared = 0;
    for (const [stem, weight] of work.words)
      shared += weight * (gist.words.get(stem) ?? 0) * rarityOf(stem) ** 2;
    const alike = (part: 'meaning' | 'look') =>
      work[part] && gist[part] ? WORTH[part] * (dot(work[part], gist[part]) - CHANCE[part]) : 0;
    return (WORTH.words * shared) / (own * lengthOf(gist)) + alike('meaning') + alike('look');
  });
}
