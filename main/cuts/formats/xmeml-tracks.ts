import type { AudioStream } from '../../base/media-info.ts';
import type { Reel } from '../timeline.ts';

/** One of the sequence's sound tracks. Premiere spells a stereo track as two, `side` 0 and 1. */
export type SoundTrack = { kind: 'stereo'; side: number } | { kind: 'mono' } | { kind: 'stream' };

/** Which of a file's tracks plays on which of the sequence's. Both count from 1. */
interface Route {
  sourceTrack: number;
  track: number;
}

export interface SoundLayout {
  tracks: SoundTrack[];
  routesOf: (reel: Reel) => Route[];
}

const most = (reels: Reel[], count: (audio: AudioStream[]) => number) =>
  reels.reduce((largest, reel) => Math.max(largest, count(reel.media.audio)), 0);

const channelsIn = (audio: AudioStream[], stereo: boolean) =>
  audio.reduce((sum, { channels }) => sum + ((channels === 2) === stereo ? channels : 0), 0);

/** Premiere: a track for each channel. Mono on a stereo track plays on one side only, so each kind has its own. */
export function channelTracks(reels: Reel[]): SoundLayout {
  const stereoCount = most(reels, (audio) => channelsIn(audio, true));
  const monoCount = most(reels, (audio) => channelsIn(audio, false));
  return {
    tracks: Array.from({ length: stereoCount + monoCount }, (_, index) =>
      index < stereoCount ? { kind: 'stereo', side: index % 2 } : { kind: 'mono' },
    ),
    routesOf(reel) {
      const used = { source: 0, stereo: 0, mono: stereoCount };
      return reel.media.audio.flatMap(({ channels }) =>
        Array.from({ length: channels }, () => ({
          sourceTrack: ++used.source,
          track: channels === 2 ? ++used.stereo : ++used.mono,
        })),
      );
    },
  };
}

/** Resolve: a track for each stream, however many channels it has. */
export const streamTracks = (reels: Reel[]): SoundLayout => ({
  tracks: Array.from({ length: most(reels, (audio) => audio.length) }, () => ({ kind: 'stream' })),
  routesOf: (reel) => reel.media.audio.map((_, index) => ({ sourceTrack: index + 1, track: index + 1 })),
});
