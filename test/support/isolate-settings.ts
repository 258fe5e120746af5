import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Tests share the developer's downloaded models, but never their settings or library.
const home = mkdtempSync(join(tmpdir(), 'rushes-home-'));
process.env.RUSHES_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
