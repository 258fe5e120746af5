import { dot, toUnitLength } from '../../native-models/vectors.ts';
import type { Range } from '../time/ranges.ts';
import { blend, type Sight } from './recording.ts';
import { isCamera } from './screen-clues.ts';
import { Utterance } from './utterance.ts';
import { ACTION_STEMS, stemsOf } from './vocabulary.ts';

/** What a whole tutorial, or all the work so far, is about. */
export interface Gist {
  /** Each stem's weighted count. */
  words: Map<string, number>;
  meaning?: Float32Array;
  look?: Float32Array;
}

/** Meaning tells only the field of work, but it does so across languages. */
const WORTH = { meaning: 0.1, look: 0.5 };
/** Unrelated talk and unrelated pictures are about this alike. */
const CHANCE = { meaning: 0.4, look: 0.6 };
/** Under this score a tutorial is of another task. */
export const LEAST_FIT = 0.05;
/** People name their task as they begin. The extra weight of those words fades over these seconds. */
const OPENING = { extra: 3, seconds: 25 };
/** A small pool cannot show that these are common. */
const PATTER =
  stemsOf(`actually ahead alright again always anything basically because bit can't come couple didn't
  don't even ever going gonna go good great guys here here's I'd I'll isn't I've kind know let let's like little look
  lot make maybe more much need nice no not now oh ok okay once one other pretty really right say see something sort
  still sure that's there's they're thing think time too um uh use very wanna want way well we've won't yeah yes
  you'll you're you've`);

export const meanOf = (vectors: Float32Array[]): Float32Array | undefined =>
  vectors.length > 0 ? toUnitLength(blend(vectors)) : undefined;

export function gistOf(said: (Utterance & Partial<Range>)[], sights: Sight[], written: string[] = []): Gist {
  const words = new Map<string, number>();
  const count = (stems: Set<string>, weight: number) => {
    for (const stem of stems)
      if (!PATTER.has(stem))
        words.set(stem, (words.get(stem) ?? 0) + weight * (ACTION_STEMS.has(stem) ? 0.5 : 1));
  };
  for (const { stems, start = Infinity } of said)
    count(stems, 1 + OPENING.extra * Math.exp(((said[0]!.start ?? 0) - start) / OPENING.seconds));
  for (const text of [...new Set(sights.flatMap(({ appeared }) => appeared)), ...written])
    count(stemsOf(text), 1);
  return {
    words,
    meaning: Utterance.meaningOf(said),
    // Every program's window looks much like any other's.
    look: meanOf(sights.flatMap((sight) => (isCamera(sight) ? (sight.look ?? []) : []))),
  };
}

/** How well each tutorial of a pool fits the work. */
export function fitsOf(work: Gist, pool: Gist[]): number[] {
  const holders = new Map<string, number>();
  for (const { words } of pool)
    for (const stem of words.keys()) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  const rarities = Array.from(
    { length: pool.length + 1 },
    (_, n) => (Math.log((pool.length + 1) / (n + 0.5)) + 0.1) ** 1.5,
  );
  const rarityOf = (stem: string) => rarities[holders.get(stem) ?? 1]!;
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
    return shared / (own * lengthOf(gist)) + alike('meaning') + alike('look');
  });
}
