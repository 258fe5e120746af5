import type { Rational } from '../time/rational.ts';
import type { StartTimecode } from '../time/timecode.ts';

export interface VideoStream {
  /** The stream's number in the container. */
  index: number;
  codec: string;
  pixelFormat: string;
  /** As stored, before pixel aspect and rotation. */
  width: number;
  height: number;
  pixelAspect: Rational;
  /** Degrees clockwise that a player turns the stored picture. */
  rotation: 0 | 90 | 180 | 270;
  /** Flipped left to right after turning, as some photos are. */
  mirrored?: boolean;
  rate: Rational;
  /** Whether frames stray from the grid of `rate`. */
  variableRate?: boolean;
  /** The picture's own length, where the container states it. Sound often runs a little longer. */
  duration?: number;
  /** Which field comes first, if the picture is interlaced. */
  fieldOrder?: 'upper' | 'lower';
  hdr?: 'pq' | 'hlg';
  profile?: string;
  /** Whether this is one picture, with no length of its own. */
  still: boolean;
}

export interface AudioStream {
  index: number;
  codec: string;
  channels: number;
  sampleRate: number;
  /** In ffmpeg's words: "stereo", "5.1(side)". */
  layout?: string;
  language?: string;
}

/** Which sound to transcribe. Tracks and channels count from 1. */
export interface AudioChoice {
  track: number;
  channel?: number;
}

/** Where and when a file was recorded, and on what, as far as it says. */
export interface Shoot {
  /** ISO 8601, in the camera's local time where the file gives that: 2019-06-14T17:03:20. */
  date?: string;
  camera?: string;
  position?: { latitude: number; longitude: number };
}

export interface Chapter {
  start: number;
  end: number;
  title: string;
}

/** What a file's container says of it. */
export interface MediaInfo {
  container: string;
  /** Seconds from the first frame to the end. */
  duration: number;
  /** The container's own time at the first frame, in seconds: zero on Rushes' clock. */
  origin: number;
  video?: VideoStream;
  audio: AudioStream[];
  /** The numbers of its streams of subtitles that are text. */
  subtitles?: number[];
  /** Set if the file ends before its header says it does. `duration` is then what is left. */
  cutShort?: true;
  chapters?: Chapter[];
  shoot?: Shoot;
  timecode?: StartTimecode;
}

/** The picture's size as a viewer sees it. */
export function displaySize(video: VideoStream): { width: number; height: number } {
  const width = Math.round((video.width * video.pixelAspect.num) / video.pixelAspect.den);
  return video.rotation % 180 === 0
    ? { width, height: video.height }
    : { width: video.height, height: width };
}

/** A file that can be read now. */
export interface Footage {
  path: string;
  media: MediaInfo;
  /** How to make one channel of its sound: a gain for each channel of each track. Without it, all count alike. */
  mix?: number[][];
}
