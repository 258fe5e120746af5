import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../main/base/folders.ts';

const realCache = cacheFolder();

/** Makes `folder` a cache with the models of the real one but none of its timings. */
export function linkedCache(folder: string): string {
  for (const part of ['models', 'graphs', 'verified', 'ffmpeg']) {
    mkdirSync(join(realCache, part), { recursive: true });
    symlinkSync(join(realCache, part), join(folder, part), 'junction');
  }
  return folder;
}
