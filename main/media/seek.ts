import type { Footage } from '../base/media-info.ts';
import { inputOf } from './run.ts';

/** Transport and program streams have no index: a seek lands near the time, and decoding starts at the next keyframe. */
const BLIND_SEEK_MARGIN_SECONDS = 12;

/** The container's time to seek to so that nothing from `seconds` on is missed, unless that is the file's start. */
export function seekTarget(
  { media }: Footage,
  seconds: number,
  blindMargin = BLIND_SEEK_MARGIN_SECONDS,
): number | undefined {
  const early = seconds - (media.container.startsWith('mpeg') ? blindMargin : 0);
  return early > 0 ? media.origin + early : undefined;
}

/** Input arguments that start at or before `seconds`, and keep the container's own times. */
export function inputFrom(footage: Footage, seconds: number, blindMargin?: number): (string | number)[] {
  const target = seekTarget(footage, seconds, blindMargin);
  const seek =
    target === undefined ? [] : ['-noaccurate_seek', '-seek_timestamp', 1, '-ss', target.toFixed(6)];
  return ['-copyts', ...seek, ...inputOf(footage.path)];
}
