import { type Rational, ratio, sameRatio, toNumber } from './rational.ts';

/** The rate that is 0.1% under a whole one: 29.97 for 30. */
export const ntsc = (nominal: number): Rational => ratio(nominal * 1000, 1001);

/** The rates that editors offer for a sequence, slowest first. */
export const SEQUENCE_RATES: readonly Rational[] = [
  ntsc(24),
  ratio(24),
  ratio(25),
  ntsc(30),
  ratio(30),
  ntsc(48),
  ratio(48),
  ratio(50),
  ntsc(60),
  ratio(60),
];

/** For sound and stills, when nothing else gives a rate. */
export const DEFAULT_RATE = ratio(25);

/** How many frames timecode counts in its second: 30 at 29.97. */
export const nominalRate = (rate: Rational): number => Math.max(1, Math.round(toNumber(rate)));

export const isNtsc = (rate: Rational): boolean => sameRatio(rate, ntsc(nominalRate(rate)));

/** As editors write it: 23.976, 25, 59.94. */
export const formatRate = (rate: Rational): string => String(Number(toNumber(rate).toFixed(3)));

export function nearestRate(rates: readonly Rational[], perSecond: number): Rational {
  const distance = (rate: Rational) => Math.abs(toNumber(rate) - perSecond);
  return rates.reduce((best, rate) => (distance(rate) < distance(best) ? rate : best));
}

/** The sequence rate that `text` names, as 23.976, 23.98 or 24000/1001. */
export function parseSequenceRate(text: string): Rational | undefined {
  const [num = NaN, den = 1] = text.split('/').map(Number);
  const rate = nearestRate(SEQUENCE_RATES, num / den);
  return Math.abs(toNumber(rate) - num / den) < 0.005 ? rate : undefined;
}
