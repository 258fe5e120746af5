export interface Rational {
  num: number;
  den: number;
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** In lowest terms. */
export function ratio(num: number, den = 1): Rational {
  const divisor = greatestDivisor(Math.abs(num), den);
  return { num: num / divisor, den: den / divisor };
}

export const toNumber = ({ num, den }: Rational): number => num / den;

export const sameRatio = (a: Rational, b: Rational): boolean => a.num * b.den === b.num * a.den;

export function addRatios(a: Rational, b: Rational): Rational {
  const den = (a.den / greatestDivisor(a.den, b.den)) * b.den;
  return ratio(a.num * (den / a.den) + b.num * (den / b.den), den);
}

/** A count of frames or samples at one rate, as a whole count at another. No step of it is inexact. */
export function rescale(count: number, from: Rational, to: Rational, rounding: 'down' | 'up'): number {
  if (sameRatio(from, to)) return count;
  const top = BigInt(count) * BigInt(to.num) * BigInt(from.den);
  const bottom = BigInt(to.den) * BigInt(from.num);
  const rest = top % bottom;
  const step = rounding === 'up' ? Number(rest > 0n) : -Number(rest < 0n);
  return Number(top / bottom) + step;
}
