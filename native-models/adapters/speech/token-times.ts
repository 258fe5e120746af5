const SECONDS_A_FRAME = 0.02;

/** Added to each frame's spread, so that the noise in frames that no token attends to is not magnified. */
const LEAST_SPREAD = 0.004;

/** When a token is spoken, in seconds. It lasts until the next starts, so it also takes in any pause or skipped words. */
export interface TokenTime {
  start: number;
  /** Where the model attended most: a time that surely is the token's own. */
  peak: number;
  strength: number;
}

/** How strongly each token attends to each frame, in standard deviations among the tokens, summed over the heads. */
function affinities(attention: Float32Array[], heads: number, frames: number): Float32Array[] {
  const sums = attention.map(() => new Float32Array(frames));
  const [means, factors] = [new Float64Array(frames), new Float64Array(frames)];
  for (let head = 0; head < attention[0]!.length; head += attention[0]!.length / heads) {
    means.fill(0);
    factors.fill(0);
    for (const row of attention) {
      for (let frame = 0; frame < frames; frame++) {
        means[frame]! += row[head + frame]!;
        factors[frame]! += row[head + frame]! * row[head + frame]!;
      }
    }
    for (let frame = 0; frame < frames; frame++) {
      const mean = (means[frame]! /= attention.length);
      factors[frame] =
        1 / (LEAST_SPREAD + Math.sqrt(Math.max(factors[frame]! / attention.length - mean * mean, 0)));
    }
    for (const [token, row] of attention.entries()) {
      const own = sums[token]!;
      for (let frame = 0; frame < frames; frame++)
        own[frame]! += (row[head + frame]! - means[frame]!) * factors[frame]!;
    }
  }
  return sums;
}

/**
 * Every frame is given to one token, in order, so that attention is greatest overall. `attention` has one
 * row for each token, from the step that chose it.
 */
export function tokenTimes(attention: Float32Array[], heads: number, seconds: number): TokenTime[] {
  const frames = Math.min(
    attention[0]!.length / heads,
    Math.max(attention.length, Math.ceil(seconds / SECONDS_A_FRAME)),
  );
  const strengths = affinities(attention, heads, frames);
  const totals = strengths.map((row) => row.slice());
  for (const [token, row] of totals.entries()) {
    row.fill(-Infinity, 0, token);
    for (let frame = Math.max(token, 1); frame < frames; frame++) {
      row[frame]! += Math.max(row[frame - 1]!, totals[token - 1]?.[frame - 1] ?? -Infinity);
    }
  }
  const times = attention.map(() => ({ start: 0, peak: 0, strength: -Infinity }));
  for (let token = totals.length - 1, frame = frames - 1; frame >= 0; frame--) {
    const [time, strength] = [times[token]!, strengths[token]![frame]!];
    time.start = frame * SECONDS_A_FRAME;
    if (strength > time.strength) Object.assign(time, { peak: time.start, strength });
    if (token > 0 && totals[token - 1]![frame - 1]! >= totals[token]![frame - 1]!) token--;
  }
  return times;
}
