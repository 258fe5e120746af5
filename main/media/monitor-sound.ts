import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import type { Footage } from '../base/media-info.ts';

/** What the player listens to, counted from zero. With no track, all of them mixed. */
export const listeningSchema = z.object({
  track: z.int().nonnegative().optional(),
  channel: z.int().nonnegative().optional(),
});

export type Listening = z.infer<typeof listeningSchema>;

/** A filter graph whose output, `[sound]`, is exactly `seconds` of stereo from `from` on, silent where there is none. */
export function monitorSound(
  { media }: Footage,
  { track, channel }: Listening,
  { from, seconds, sampleRate }: { from: number; seconds: number; sampleRate: number },
): string {
  const streams = track === undefined ? media.audio : media.audio.slice(track, track + 1);
  if (streams.length === 0 || streams.some((stream) => (channel ?? 0) >= stream.channels)) {
    throw new RushesError('invalid-input', 'The file has no such audio track or channel.');
  }
  const start = (media.origin + from).toFixed(6);
  const each = [
    `atrim=start=${start}`,
    `asetpts=PTS-(${start})/TB`,
    ...(channel === undefined ? [] : [`pan=mono|c0=c${channel}`]),
    `aresample=${sampleRate}:async=1:first_pts=0`,
    'aformat=channel_layouts=stereo',
  ];
  // The silence is the first input, and so sets the length even where every track has ended.
  return [
    `anullsrc=r=${sampleRate}:cl=stereo,atrim=end_sample=${Math.round(seconds * sampleRate)}[silence]`,
    ...streams.map(({ index }) => `[0:${index}]${each.join()}[track${index}]`),
    `[silence]${streams.map(({ index }) => `[track${index}]`).join('')}amix=inputs=${streams.length + 1}:duration=first:normalize=0,asetpts=N/SR/TB[sound]`,
  ].join(';');
}
