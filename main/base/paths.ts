import { existsSync, type Stats } from 'node:fs';
import { dirname, sep } from 'node:path';

/** Returns a function that finds the deepest of `roots` that is, or holds, a path. */
export function rootFinder(roots: Iterable<string>): (path: string) => string | undefined {
  const known = new Set(roots);
  const ofFolder = new Map<string, string | undefined>();
  const find = (path: string): string | undefined => {
    if (known.has(path)) return path;
    const folder = dirname(path);
    if (folder !== path && !ofFolder.has(folder)) ofFolder.set(folder, find(folder));
    return ofFolder.get(folder);
  };
  return find;
}

const DRIVE = /^(?:\/Volumes|\/mnt|(?:\/run)?\/media\/[^/]+)\/([^/]+)|^([A-Z]:|\\\\[^\\]+\\[^\\]+)/i;

/** The name of the drive or share that a path is on, where the path tells. */
export function driveOf(path: string): string | undefined {
  const match = DRIVE.exec(path);
  return match?.[1] ?? match?.[2];
}

/** Whether a path is on a drive that is not connected. */
export function isDriveAway(path: string): boolean {
  const mount = DRIVE.exec(path)?.[0];
  return mount !== undefined && !existsSync(mount + sep);
}

/** Smaller files can lie within the file system's own records, and have no blocks either. */
const SMALLEST_PLACEHOLDER = 4096;

/** Whether a file has a size but nothing on the disk, as when a cloud service would fetch it on being read. */
export const isPlaceholder = ({ size, blocks }: Stats): boolean =>
  blocks === 0 && size > SMALLEST_PLACEHOLDER;
