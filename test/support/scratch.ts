import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Call at the top of a test file. Returns a maker of empty folders, all removed when the file's tests end. */
export function scratchFolders(): () => string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'rushes-test-')));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'case-'));
}
