import { dot, toUnitLength } from '../../native-models/vectors.ts';
import type { Range } from '../time/ranges.ts';
import type { Row } from './best-rows.ts';
import { type Track, vectorAt } from './vector-index.ts';

/** A run of frames that show the same thing. Their mean is a steadier witness than any one of them. */
export interface Sight extends Range {
  assetId: number;
  vector: Float32Array;
}

/** Frames of one shot agree with their mean by more than this; frames across a cut or after a pan, by less. */
const SAME_SIGHT = 0.78;
const MOST_SIGHTS = 400;
/** How alike two sights of one file must be to be of one thing, if one follows the other and if it does not. */
const SAME_THING = { adjoining: 0.72, apart: 0.88 };

export function isMoreOf(a: Sight, b: Sight): boolean {
  if (a.assetId !== b.assetId) return false;
  const adjoins = a.end === b.start || b.end === a.start;
  return dot(a.vector, b.vector) >= (adjoins ? SAME_THING.adjoining : SAME_THING.apart);
}

/**
 * Grows each of the best rows into its sight. A sight also ends where the score falls by `fall`: the
 * thing that was asked for may leave a frame that is otherwise the same.
 */
export function sightsAround(rows: Row[], fall: number): Sight[] {
  const claimed = new Map<Track, Uint8Array>();
  const sights: Sight[] = [];
  for (const { track, scores, row } of rows) {
    if (!claimed.has(track)) claimed.set(track, new Uint8Array(scores.length));
    const taken = claimed.get(track)!;
    if (taken[row]) continue;
    const sum = new Float32Array(track.width);
    let squares = 0;
    const join = (n: number): boolean => {
      if (taken[n] !== 0 || scores[n]! < scores[row]! - fall) return false;
      const vector = vectorAt(track, n);
      const shared = dot(vector, sum);
      if (shared < SAME_SIGHT * Math.sqrt(squares)) return false;
      const seconds = Math.max(track.ends[n]! - track.starts[n]!, 0.01);
      for (let k = 0; k < sum.length; k++) sum[k]! += vector[k]! * seconds;
      squares += 2 * seconds * shared + seconds ** 2;
      taken[n] = 1;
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
    if (sights.length === MOST_SIGHTS) break;
  }
  return sights;
}
