import type { CameraMove, ShotSize } from '../../base/shots.ts';
import type { Range } from '../../time/ranges.ts';

interface Timed extends Range {
  text: string;
}

/** `text` is what the shot shows, in a few words. */
export interface ShotEntry extends Timed {
  kind: 'shot';
  size?: ShotSize;
  move?: CameraMove;
  /** What happens in it, as a language model saw it. */
  action?: string;
}

export interface DialogueEntry extends Timed {
  kind: 'dialogue';
  /** The id of its row of speech evidence. */
  line: number;
  /** The user's name for the speaker, or else a subtitle's voice tag, or else "Speaker 2". */
  speaker?: string;
}

/** A sound, a stretch of one kind of music, or words on screen. */
export interface OtherEntry extends Timed {
  kind: 'sound' | 'music' | 'text';
}

export type Entry = ShotEntry | DialogueEntry | OtherEntry;
export type EntryKind = Entry['kind'];

export interface Screenplay {
  /** In order of their start. A shot comes before what begins with it. */
  entries: Entry[];
  /** What is missing from it, and why. */
  notes: string[];
}

/** Each is its file's extension too. */
export const SCREENPLAY_FORMATS = ['txt', 'fountain', 'csv'] as const;
export type ScreenplayFormat = (typeof SCREENPLAY_FORMATS)[number];
