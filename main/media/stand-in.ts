import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { cacheFolder } from '../base/folders.ts';

/** ffmpeg reads HEIC only from version 7, and then as separate tiles. */
export const needsStandIn = (path: string): boolean => /\.(hei[cf]|hif)$/i.test(path);

/** Where the JPEG that ffmpeg reads in the place of a HEIC photo is kept. It holds if the photo is moved. */
export function standInPath(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  const key = createHash('sha1')
    .update(`${basename(path)} ${stats?.size} ${stats?.mtimeMs}`)
    .digest('hex');
  return cacheFolder('stills', `${key}.jpg`);
}
