import { vi } from 'vitest';
import { linkedCache } from './linked-cache.ts';

/** Moves the cache to `folder`, where nothing has been timed yet. */
export const useOwnMeasurements = (folder: string): void =>
  void vi.stubEnv('RUSHES_CACHE', linkedCache(folder));
