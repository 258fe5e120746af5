import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { cacheFolder } from '../../main/base/folders.ts';

const realCache = cacheFolder();

/** Moves the cache to `folder`, with the models of the real one but none of its timings. */
export function useOwnMeasurements(folder: string): void {
  for (const part of ['models', 'graphs', 'verified', 'ffmpeg']) {
    mkdirSync(join(realCache, part), { recursive: true });
    symlinkSync(join(realCache, part), join(folder, part), 'junction');
  }
  vi.stubEnv('RUSHES_CACHE', folder);
}
