import type { Footage } from '../base/media-info.ts';
import type { CutSettings } from '../library/cut-lists.ts';
import type { Range } from '../time/ranges.ts';

/** A file that clips are cut from. Clips of one file share one of these. */
export interface Source extends Footage {
  /** Absent for a file that the library does not hold. */
  assetId?: number;
  /** `changed`: a file lies at the path, but it is not the one that the clips were cut from. */
  state: 'online' | 'offline' | 'changed';
}

export interface Clip extends Range {
  source: Source;
  note: string;
}

/** A cut list with its footage looked up: what every export starts from. */
export interface Cut {
  name: string;
  settings: CutSettings;
  clips: Clip[];
}

/** The last part of a path from any system: a library may have come from another. */
export const fileNameOf = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.startsWith('/') ? -1 : path.lastIndexOf('\\')) + 1);
