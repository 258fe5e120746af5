import { copyFileSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { beforeAll, describe, expect, test } from 'vitest';
import { fixture } from '../support/library.ts';
import { scratchFolders } from '../support/scratch.ts';
import { skipBecause } from '../support/skip.ts';
import { shapesFilm } from '../window/support/footage.ts';
import { dropOnWindow, electron, PROJECT } from '../window/support/launch.ts';
import { panelsOf } from '../window/support/panels.ts';
import { describeWindow, expectText } from '../window/support/suite.ts';
import { expectSecondShotExported, openWindow, run, USERS_ENV } from './support.ts';

const folder = scratchFolders()();
const program = join(folder, 'linux-unpacked/rushes');
const resources = join(folder, 'linux-unpacked/resources');
const archive = join(resources, 'app.asar');

const asNode = (...args: string[]) => run(program, args, folder, { ...USERS_ENV, ELECTRON_RUN_AS_NODE: '1' });

const elsewhere = `${process.platform}-${process.arch}` !== 'linux-x64' && 'This is not Linux on x64.';

describe.skipIf(skipBecause(elsewhere))('Linux', () => {
  describeWindow('the application’s folder', () => {
    beforeAll(async () => {
      const config = [`-c.directories.output=${folder}`, `-c.electronDist=${join(electron.path!, '..')}`];
      await run('npm', ['run', 'package', '--', '--linux', 'dir', ...config], PROJECT);
    });

    test('holds only this platform’s binaries, unpacked, and none of the checkout', () => {
      const paths = listPackage(archive, { isPack: false });
      expect(paths.filter((path) => path.lastIndexOf('/') === 0).sort()).toEqual([
        '/dist',
        '/node_modules',
        '/package.json',
      ]);
      const binaries = paths.filter((path) => /\.(node|dll|dylib|exe|so[.\d]*)$/.test(path));
      expect(binaries.filter((path) => !/linux[-/]x64(?!-cuda)/.test(path))).toEqual([]);
      expect(binaries.join()).toMatch(/better-sqlite3.*onnxruntime/);
      const unpacked = globSync('**', { cwd: `${archive}.unpacked` }).map((path) => `/${path}`);
      expect(unpacked).toEqual(expect.arrayContaining(binaries));
      expect(paths.filter((path) => /^\/node_modules\/(node|electron|react)\/./.test(path))).toEqual([]);
    });

    test('has its fuses set', async () => {
      const wire = await getCurrentFuseWire(program);
      const isOn = (fuse: FuseV1Options) => String.fromCharCode(wire[fuse]!) === '1';
      expect({
        nodeOptions: isOn(FuseV1Options.EnableNodeOptionsEnvironmentVariable),
        inspector: isOn(FuseV1Options.EnableNodeCliInspectArguments),
        filePrivileges: isOn(FuseV1Options.GrantFileProtocolExtraPrivileges),
        integrity: isOn(FuseV1Options.EnableEmbeddedAsarIntegrityValidation),
        onlyArchive: isOn(FuseV1Options.OnlyLoadAppFromAsar),
      }).toEqual({
        nodeOptions: false,
        inspector: false,
        filePrivileges: false,
        integrity: true,
        onlyArchive: true,
      });
    });

    test('carries the notices of what is packed and of what is bundled', () => {
      const notices = readFileSync(join(resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
      for (const wanted of [/^libheif-js .*LGPL/m, /^react .*\n\nMIT License/m, /SIL OPEN FONT/i, /GeoNames/])
        expect(notices).toMatch(wanted);
      expect(readFileSync(join(resources, 'LICENSE'), 'utf8')).toContain('The Rushes maintainers');
    });

    test('lacks nothing that is loaded only when it is needed', async () => {
      const parts = listPackage(archive, { isPack: false }).filter((path) =>
        /^\/dist\/[\w-]+-[A-Z\d]{8}\.js$/.test(path),
      );
      expect(parts).not.toEqual([]);
      const script = `
        for (const path of ${JSON.stringify(parts)}) await import(${JSON.stringify(archive)} + path);
        const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(join(archive, 'package.json'))});
        require('@napi-rs/keyring');
        const thread = new (require('node:worker_threads').Worker)(require.resolve('#dist/scan-thread.js'));
        const { port1, port2: answers } = new MessageChannel();
        thread.postMessage({ stretches: [], answers, ended: new Int32Array(new SharedArrayBuffer(4)) }, [answers]);
        await require('node:events').once(port1, 'message');
        await thread.terminate();
        const { getLlama } = await import(require.resolve('node-llama-cpp'));
        console.log((await getLlama({ gpu: false, build: 'never' })).buildType);`;
      writeFileSync(join(folder, 'load.mjs'), script);
      expect(await asNode('load.mjs')).toContain('prebuilt');
    });

    test('does the main job', async () => {
      const footage = join(folder, 'footage');
      mkdirSync(footage);
      shapesFilm(join(footage, 'shapes.mov'), ['colour bars', 'red circle', 'blue square']);
      // These two load the packages that a film does not.
      for (const name of ['harbour.opus', 'upright.heic']) copyFileSync(fixture(name), join(footage, name));

      const { page, close } = await openWindow(program, [], folder);
      const ui = panelsOf(page);
      await ui.button('Choose a folder…').waitFor();
      await dropOnWindow({ page }, [footage]);
      await ui.search.fill('"fishing boats"');
      await expectText(ui.matches).toContain('harbour.opus');
      await expectText(ui.indexing).toMatch(/^Up to date(?!.*problem)/s);
      await ui.search.fill('a red circle');
      await ui.matches.filter({ hasText: 'shapes.mov' }).first().click();
      await expectText(ui.marks).toBe('10:00:04:00\n10:00:07:24\n00:04:00');
      await expectText(ui.timecode).toBe('10:00:07:24');
      await ui.press('e');
      await expectText(ui.clips).toContain('shapes.mov');
      await ui.press('Ctrl+e');
      await ui.dialog.getByRole('button', { name: 'Export…', disabled: false }).waitFor();
      expect(await close()).toBe(0);

      // No test can click the system's save dialog, so the application's own command line writes the file.
      await asNode(
        join(archive, 'dist/cli.js'),
        'export',
        '--list',
        'Cut 1',
        '--for',
        'premiere',
        '-o',
        'selects.xml',
      );
      expectSecondShotExported(folder);
    });
  });
});
