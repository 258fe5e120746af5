import { formatClock } from '../../main/time/clock.ts';

/** The last part of a path, written with either kind of slash. */
export const nameOf = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

/** 4.2 s, or 1:05. */
export const formatLength = (seconds: number): string =>
  seconds < 59.95 ? `${seconds.toFixed(1)} s` : formatClock(Math.round(seconds));

/** An amount of footage: 40 s, 12 min, 3.5 h. */
export function formatAmount(seconds: number): string {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  return seconds < 3600 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
