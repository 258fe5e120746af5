import { FRAMES } from './network.ts';

export const SECONDS_A_FRAME = 0.02;

/** How strongly each token attends to each frame, in standard deviations among the tokens, summed over the heads. */
function affinities(attention: Float32Array[], frames: number): Float32Array[] {
  const sums = attention.map(() => new Float32Array(frames));
  for (let head = 0; head < attention[0]!.length; head += FRAMES) {
    for (let frame = 0; frame < frames; frame++) {
      let [sum, squares] = [0, 0];
      for (const row of attention) {
        sum += row[head + frame]!;
        squares += row[head + frame]! ** 2;
      }
      const mean = sum / attention.length;
      const spread = Math.sqrt(Math.max(squares / attention.length - mean ** 2, 1e-18));
      for (let token = 0; token < attention.length; token++) {
        sums[token]![frame]! += (attention[token]![head + frame]! - mean) / spread;
      }
    }
  }
  return sums;
}

/**
 * When each token starts, in seconds. Every frame is given to one token, in order, so that attention is
 * greatest overall. `attention` has one row for each token, from the step that chose it.
 */
export function tokenStarts(attention: Float32Array[], seconds: number): number[] {
  const frames = Math.max(attention.length, Math.min(FRAMES, Math.ceil(seconds / SECONDS_A_FRAME)));
  const totals = affinities(attention, frames);
  for (const [token, row] of totals.entries()) {
    row.fill(-Infinity, 0, token);
    for (let frame = Math.max(token, 1); frame < frames; frame++) {
      row[frame]! += Math.max(row[frame - 1]!, totals[token - 1]?.[frame - 1] ?? -Infinity);
    }
  }
  const starts = attention.map(() => 0);
  for (let token = totals.length - 1, frame = frames - 1; token > 0; frame--) {
    if (totals[token - 1]![frame - 1]! >= totals[token]![frame - 1]!)
      starts[token--] = frame * SECONDS_A_FRAME;
  }
  return starts;
}
