import { RushesError } from '../base/errors.ts';
import type { Footage } from '../base/media-info.ts';
import type { CutSettings } from '../library/cut-lists.ts';
import type { Range } from '../time/ranges.ts';

/** A file that clips are cut from. Clips of one file share one of these. */
export interface Source extends Footage {
  /** Absent for a file that the library does not hold. */
  assetId?: number;
  /** `changed`: the file has other bytes but the same timing. `replaced`: other footage lies at the path. */
  state: 'online' | 'changed' | 'replaced' | 'offline';
}

export const canBeRead = ({ state }: Source): boolean => state === 'online' || state === 'changed';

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

export function refuseIfOutside({ path, media }: Footage, start: number, clipNumber: number): void {
  if (start < media.duration || media.video?.still) return;
  throw new RushesError(
    'invalid-input',
    `Clip ${clipNumber} starts at ${start} s, but ${fileNameOf(path)} ends at ${media.duration.toFixed(3)} s.`,
  );
}
