import { addTo, dot, toUnitLength } from '../../native-models/vectors.ts';
import type { Range } from '../time/ranges.ts';
import { budgetOf } from './hit.ts';
import { bestRows } from './vectors/best-rows.ts';
import type { Selection } from './vectors/selection.ts';
import { vectorAt } from './vectors/slab.ts';

/** A run of frames that show the same thing. Their mean is a steadier witness than any one of them. */
export interface Sight extends Range {
  assetId: number;
  vector: Float32Array;
}

/** Frames of one shot agree with their mean by more than this; frames across a cut or after a pan, by less. */
const SAME_SIGHT = 0.78;
const MOST_SIGHTS = 400;
const MOST_ROWS = 4000;
/** How alike two sights of one file must be to be of one thing, if one follows the other and if it does not. */
const SAME_THING = { adjoining: 0.72, apart: 0.88 };

export function isMoreOf(a: Sight, b: Sight): boolean {
  if (a.assetId !== b.assetId) return false;
  const adjoins = a.end === b.start || b.end === a.start;
  return dot(a.vector, b.vector) >= (adjoins ? SAME_THING.adjoining : SAME_THING.apart);
}

/**
 * Grows each of the best rows, down to a score of `floor`, into its sight. A sight also ends where the score
 * falls by `fall`: the thing that was asked for may leave a frame that is otherwise the same.
 */
export function bestSights(
  selection: Selection,
  scores: Float32Array,
  { floor, fall, quick }: { floor: number; fall: number; quick?: boolean },
): Sight[] {
  const taken = new Set<number>();
  const sights: Sight[] = [];
  let [sum, vector] = [new Float32Array(), new Float32Array()];
  for (const best of bestRows(scores, budgetOf(MOST_ROWS, quick), floor)) {
    if (taken.has(best)) continue;
    const { track, row } = selection.placeOf(best);
    const offset = best - row;
    if (sum.length !== track.width)
      [sum, vector] = [new Float32Array(track.width), new Float32Array(track.width)];
    sum.fill(0);
    let squares = 0;
    const join = (n: number): boolean => {
      if (n < 0 || n >= track.ids.length || taken.has(offset + n)) return false;
      if (scores[offset + n]! < scores[best]! - fall) return false;
      const shared = dot(vectorAt(track, n, vector), sum);
      if (shared < SAME_SIGHT * Math.sqrt(squares)) return false;
      const seconds = Math.max(track.ends[n]! - track.starts[n]!, 0.01);
      addTo(sum, vector, seconds);
      squares += 2 * seconds * shared + seconds ** 2;
      taken.add(offset + n);
      return true;
    };
    join(row);
    let [first, last] = [row, row];
    // One side's frames change the mean, which may let the other side go further.
    for (let grown = true; grown;) {
      const [earlier, later] = [join(first - 1), join(last + 1)];
      first -= Number(earlier);
      last += Number(later);
      grown = earlier || later;
    }
    sights.push({
      assetId: track.assetId,
      start: track.starts[first]!,
      end: track.ends[last]!,
      vector: toUnitLength(sum),
    });
    if (sights.length === budgetOf(MOST_SIGHTS, quick)) break;
  }
  return sights;
}
