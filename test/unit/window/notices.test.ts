import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTool } from '../../../main/media/tools.ts';
import { ffmpegNotice } from '../../../scripts/packaging/ffmpeg-notice.ts';
import { packageHolding } from '../../../scripts/packaging/notices.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

test.each([
  ['node_modules/zod/v4/index.js', 'node_modules/zod'],
  ['node_modules/a/node_modules/@b/c/index.js', 'node_modules/a/node_modules/@b/c'],
  ['node_modules\\@b\\c\\index.js', 'node_modules/@b/c'],
  ['node_modules/@b/c', undefined],
  ['node_modules/a/node_modules/b', 'node_modules/a'],
  ['main/cli/main.ts', undefined],
])('%s is credited to %s', (path, folder) => {
  expect(packageHolding(path)).toBe(folder);
});

test('ffmpeg’s notice gives its version, how it was built and its licence', () => {
  expect(ffmpegNotice(findTool('ffmpeg'))).toMatch(/ffmpeg version.*configuration:.*General Public/s);
});

test.skipIf(process.platform === 'win32')('an ffmpeg that may not be distributed stops the packaging', () => {
  const program = join(scratch(), 'ffmpeg');
  writeFileSync(program, '#!/bin/sh\necho "configuration: --enable-gpl --enable-nonfree"\n', { mode: 0o755 });
  expect(() => ffmpegNotice(program)).toThrow('may not be distributed');
});
