import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { scratchFolders } from '../support/scratch.ts';
import { skipBecause } from '../support/skip.ts';
import { shapesFilm } from '../window/support/footage.ts';
import { PROJECT } from '../window/support/launch.ts';
import { panelsOf } from '../window/support/panels.ts';
import { describeWindow, expectText } from '../window/support/suite.ts';
import { expectSecondShotExported, openWindow, run, USERS_ENV } from './support.ts';

const scratch = scratchFolders();

async function tarball(folder: string): Promise<string> {
  const name = await run('npm', ['pack', '--silent', '--pack-destination', folder], PROJECT);
  return join(folder, name.trim());
}

/** A repository of the working tree as it is now, committed or not. */
async function repository(folder: string): Promise<string> {
  const gitFolder = join(folder, 'rushes.git');
  const git = (...args: string[]) =>
    run('git', ['--git-dir', gitFolder, '--work-tree', '.', ...args], PROJECT);
  await run('git', ['init', '--bare', gitFolder], folder);
  await git('add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '--message', 'Test');
  return `git+${pathToFileURL(gitFolder).href}`;
}

describe.skipIf(skipBecause(process.platform === 'win32' && 'These tests need a POSIX shell.')).each([
  ['npm pack', tarball],
  ['a git URL', repository],
])('the rushes command, installed from %s', (_, sourceIn) => {
  const folder = scratch();
  const prefix = join(folder, 'prefix');
  const program = join(prefix, 'bin/rushes');
  const rushes = (...args: string[]) => run(program, [...args, '--library', 'library'], folder);

  beforeAll(async () => {
    const install = ['install', '--global', '--prefix', prefix, '--prefer-offline', '--no-audit'];
    const env = { ...USERS_ENV, ONNXRUNTIME_NODE_INSTALL: 'skip' };
    await run('npm', [...install, await sourceIn(folder)], folder, env);
    mkdirSync(join(folder, 'footage'));
    shapesFilm(join(folder, 'footage/shapes.mov'), ['colour bars', 'red circle', 'blue square']);
  });

  test('is the build alone, and does the main job', async () => {
    const installed = readdirSync(join(prefix, 'lib/node_modules/rushes'));
    expect(installed.filter((name) => name !== 'README.md')).toEqual([
      'LICENSE',
      'dist',
      'node_modules',
      'package.json',
    ]);
    await rushes('add', 'footage', '--only', 'picture');
    expect(await rushes('search', 'a red circle')).toContain('shapes.mov');
    await rushes('export', '--search', 'a red circle', '--for', 'premiere', '-o', 'selects.xml');
    expectSecondShotExported(folder);
  });

  describeWindow('its window', () => {
    test('opens on the library that is named', async () => {
      await rushes('pause');
      const { page, close } = await openWindow(program, ['window', '--library', 'library'], folder);
      await expectText(panelsOf(page).cards).toContain('shapes.mov');
      expect(await close()).toBe(0);
    });
  });
});
