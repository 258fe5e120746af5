/** In the order in which they are indexed: cheapest first. */
export const CHANNELS = ['picture', 'sound', 'speech', 'text'] as const;
export type Channel = (typeof CHANNELS)[number];

/** What indexing makes: the channels, then who speaks and how the camera moves, which only narrow a search. */
export const STAGE_NAMES = [...CHANNELS, 'voices', 'camera'] as const;
export type StageName = (typeof STAGE_NAMES)[number];

/** Times here are seconds from the file's first frame, and an end is exclusive. */
export interface Word {
  start: number;
  end: number;
  /** With the space before it, if its script has one, so that a line is its words joined as they are. */
  text: string;
}

/** One thing that was seen, heard or read in a range of a file. */
export interface Evidence {
  start: number;
  end: number;
  text?: string;
  /** Meaning or class scores, at one byte a dimension. */
  vector?: Int8Array;
  words?: Word[];
  speaker?: string;
  language?: string;
}

/** One subtitle. */
export interface Cue {
  start: number;
  end: number;
  text: string;
  speaker?: string;
}

export interface Thumbnail {
  time: number;
  jpeg: Uint8Array;
}
