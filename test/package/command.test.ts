import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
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

const INSTALLATIONS = [
  { from: 'npm pack', source: tarball, isGlobal: true, packages: 'lib/node_modules', bin: 'bin' },
  // npm cannot build from a git URL with --global.
  {
    from: 'a git URL',
    source: repository,
    isGlobal: false,
    packages: 'node_modules',
    bin: 'node_modules/.bin',
  },
].map((installation) => ({ ...installation, folder: scratch() }));

async function install({ source, isGlobal, folder }: (typeof INSTALLATIONS)[number]): Promise<void> {
  const env = { ...USERS_ENV, ONNXRUNTIME_NODE_INSTALL: 'skip' };
  const quickly = ['--prefer-offline', '--no-audit', '--loglevel=error'];
  const place = isGlobal ? ['--global', '--prefix', folder] : [];
  writeFileSync(join(folder, 'package.json'), '{}');
  await run('npm', ['install', ...place, ...quickly, await source(folder)], folder, env);
  mkdirSync(join(folder, 'footage'));
  shapesFilm(join(folder, 'footage/shapes.mov'), ['colour bars', 'red circle', 'blue square']);
}

const skipped = skipBecause(
  process.platform === 'win32' && 'npm lays its folders out differently on Windows.',
);

// Together, since each keeps only one core busy.
beforeAll(() => Promise.all(skipped ? [] : INSTALLATIONS.map(install)));

describe.skipIf(skipped).each(INSTALLATIONS)(
  'the rushes command, from $from',
  ({ folder, packages, bin }) => {
    const program = join(folder, bin, 'rushes');
    const rushes = (...args: string[]) => run(program, [...args, '--library', 'library'], folder);

    test('is the build alone, and does the main job', async () => {
      const installed = readdirSync(join(folder, packages, 'rushes'));
      expect(installed.filter((name) => !['README.md', 'node_modules'].includes(name))).toEqual([
        'LICENSE',
        'dist',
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
  },
);
