import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

test('with no Electron and no display, npm start says how to get each, and what to do without them', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/start.ts'], {
    cwd: resolve(import.meta.dirname, '../../..'),
    encoding: 'utf8',
    env: { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: scratch(), DISPLAY: '', WAYLAND_DISPLAY: '' },
  });
  expect(status).toBe(1);
  expect(stderr).toContain('There is no Electron in');
  expect(stderr.includes('xvfb-run')).toBe(process.platform === 'linux');
  expect(stderr).toContain('npm run --silent rushes -- search');
});
