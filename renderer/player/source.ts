import type { ResultOf } from '../../main/api/commands.ts';
import type { MediaInfo, VideoStream } from '../../main/base/media-info.ts';
import type { Listening } from '../../main/media/monitor-sound.ts';
import { framesOf } from '../../main/time/frames.ts';
import { formatRate } from '../../main/time/rates.ts';
import { toNumber } from '../../main/time/rational.ts';
import { rateOf } from '../../main/time/timecode.ts';

/** A file in the player. */
export type Source = ResultOf<'footage'> & { assetId: number };

export const frameCountOf = (media: MediaInfo): number =>
  framesOf({ start: 0, end: media.duration }, rateOf(media)).out;

/** A camera writes each microphone as a mono track, and those belong together. Other tracks are alternatives. */
export const firstListening = ({ audio }: MediaInfo): Listening =>
  audio.length > 1 && audio.every((stream) => stream.channels === 1) ? {} : { track: 0 };

const NATIVE_CONTAINERS = /\b(mp4|matroska|wav|flac)\b/;
const NATIVE_SOUND = /^(aac|mp3|opus|vorbis|flac|pcm_s(16|24)[lb]e)$/;
const HEVC_TYPES: Record<string, string> = {
  yuv420p: 'video/mp4; codecs="hvc1.1.6.L153.B0"',
  yuv420p10le: 'video/mp4; codecs="hvc1.2.4.L153.B0"',
};

function decodesNatively({ codec, pixelFormat }: VideoStream): boolean {
  if (codec === 'hevc') return MediaSource.isTypeSupported(HEVC_TYPES[pixelFormat] ?? '');
  return /^(h264|vp8|vp9|av1)$/.test(codec) && /^yuvj?420p$/.test(pixelFormat);
}

/**
 * Whether Chromium can play the file as it is, on Rushes' clock. This goes by what was probed, since
 * ProRes, MPEG-2, DV and others play as sound alone, with no error.
 */
export function playsNatively({ container, origin, video, audio }: MediaInfo, listening: Listening): boolean {
  return (
    NATIVE_CONTAINERS.test(container) &&
    origin === 0 &&
    (!video || decodesNatively(video)) &&
    audio.length <= 1 &&
    audio.every(({ codec, channels }) => NATIVE_SOUND.test(codec) && channels <= 2) &&
    listening.channel === undefined
  );
}

/** Width over height, as a viewer sees the picture. */
export function displayAspect({ video }: MediaInfo): number {
  if (!video) return 16 / 9;
  const stored = (video.width * toNumber(video.pixelAspect)) / video.height;
  return video.rotation % 180 === 0 ? stored : 1 / stored;
}

export function describeFormat({ video, audio }: MediaInfo): string {
  if (!video) return `${audio[0]!.sampleRate / 1000} kHz`;
  const size = video.rotation % 180 === 0 ? [video.width, video.height] : [video.height, video.width];
  return `${size.join('×')} · ${video.still ? 'still' : `${formatRate(video.rate)} fps`}`;
}
