import { readFileSync, statSync } from 'node:fs';
import { RushesError } from './errors.ts';

const MEGABYTE = 1024 * 1024;
const MAX_MEGABYTES = 64;

/** The bytes of a file that a user typed or saved. */
export function readUserFile(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new RushesError('not-found', `${path} does not exist.`);
  if (stats.isDirectory()) throw new RushesError('invalid-input', `${path} is a folder, not a file.`);
  if (stats.size > MAX_MEGABYTES * MEGABYTE) {
    throw new RushesError('invalid-input', `${path} is over the limit of ${MAX_MEGABYTES} MB for text.`);
  }
  return readFileSync(path);
}

export function readUtf8File(path: string): string {
  const bytes = readUserFile(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new RushesError('invalid-input', `${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
