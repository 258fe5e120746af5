import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { actions } from '../../main/desktop/actions.ts';
import { rushesJson } from '../support/command-line.ts';
import { scratchFolders } from '../support/scratch.ts';
import { shapesFilm } from './support/footage.ts';
import {
  dropOnWindow,
  ELECTRON_SWITCHES,
  launch,
  PROJECT,
  resize,
  type RunningWindow,
} from './support/launch.ts';
import { type Panels, panelsOf } from './support/panels.ts';
import { describeWindow, expectSoon, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();

let running: RunningWindow;
let ui: Panels;
let secret: string;

const answerTo = (url: string, headers = {}) =>
  running.page.evaluate(
    (request) =>
      fetch(request.url, request).then(
        ({ status, headers }) => `${status} ${headers.get('Content-Range') ?? ''}`.trim(),
        () => 'refused',
      ),
    { url, headers },
  );

describeWindow('the application', () => {
  beforeAll(async () => {
    const folder = scratch();
    shapesFilm(join(folder, 'shapes.mov'), ['red circle']);
    writeFileSync((secret = join(scratch(), 'secret.mov')), 'not in the library');
    rushesJson('pause');
    running = await launch();
    ui = panelsOf(running.page);
    await resize(running, 1280, 720);
    await ui.button('Choose a folder…').waitFor();
    await dropOnWindow(running, [folder]);
    await ui.cards.waitFor();
  });

  afterAll(() => running.close());

  test('the page has no Node, runs no inline script and cannot leave', async () => {
    const { page, app } = running;
    expect(
      await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window)),
    ).toEqual([]);
    const ran = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
      return 'ran' in window;
    });
    expect(ran).toBe(false);
    expect(await page.evaluate(() => window.open('/index.html') === null)).toBe(true);
    expect(app.windows()).toHaveLength(1);
  });

  test('the media protocol serves library files, by range, and nothing else', async () => {
    expect(await answerTo('/file/1', { Range: 'bytes=10-19' })).toMatch(/^206 bytes 10-19\/\d+$/);
    const encoded = encodeURIComponent(secret);
    for (const url of [
      '/file/2',
      secret,
      `/file${secret}`,
      `/file/${encoded}`,
      `/${encoded}`,
      '/..%2Fdesktop.js',
      '/../../package.json',
    ]) {
      expect(await answerTo(url), url).toBe('404');
    }
    expect(await answerTo(`file://${secret}`)).toBe('refused');
    expect(await answerTo(`/thumbnail/1?time=0&path=${encoded}`)).toBe('400');
    expect(await answerTo('/stretch/1?first=-1&count=1&group=1')).toBe('400');
  });

  test('every action is in a native menu, and every key on the shortcut sheet', async () => {
    const missing = await running.app.evaluate(({ Menu }, names) => {
      const menu = Menu.getApplicationMenu()!;
      menu.getMenuItemById('shortcuts')!.click();
      return names.filter((name) => !menu.getMenuItemById(name));
    }, Object.keys(actions));
    expect(missing).toEqual([]);
    await ui.dialog.waitFor();
    const sheet = await ui.dialog.innerText();
    for (const { label, keys } of Object.values(actions))
      expect(keys ? sheet : label).toContain(label.replace('…', ''));
    await expectAccessible(running.page, 'shortcuts');
    await ui.press('Escape');
  });

  test('a file is played, marked and cut by keyboard alone, and letters typed in a field stay there', async () => {
    await ui.press('Ctrl+f');
    await running.page.keyboard.type('i e');
    expect(await ui.search.inputValue()).toBe('i e');
    await ui.press('Escape');
    await ui.cards.waitFor();
    await ui.press('Ctrl+2', 'ArrowRight');
    await expectText(ui.timecode).toBe('10:00:00:00');
    await ui.press('.', '.', 'i', 'e');
    await expectText(ui.clips).toContain('10:00:00:02 – 10:00:03:24');
    await ui.press('Ctrl+e');
    await expectText(ui.dialog).toContain('Export “Cut 1”');
    await ui.press('Escape');
    await expectSoon(() => running.page.evaluate(() => document.activeElement?.ariaLabel)).toBe('Files');
  });

  test('npm start passes its arguments on, and a second instance gives way to the first', async () => {
    const second = spawnSync(process.execPath, ['scripts/start.ts', ...ELECTRON_SWITCHES], {
      cwd: PROJECT,
      encoding: 'utf8',
      timeout: 60_000,
    });
    expect(second.stderr).toContain('Rushes is already open.');
    expect(second.status).toBe(0);
  });

  test('the window’s size, its panels and the cut list are as they were left', async () => {
    const widthOfLibrary = async () => Math.round((await ui.library.boundingBox())!.width);
    const bounds = () =>
      running.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.getBounds());
    await resize(running, 1200, 700);
    const first = await widthOfLibrary();
    await running.page.getByRole('separator', { name: 'Resize results and cut list' }).press('ArrowRight');
    await expectSoon(widthOfLibrary).toBeGreaterThan(first);
    const [width, { width: outerWidth, height }] = [await widthOfLibrary(), await bounds()];
    await running.close();

    running = await launch();
    ui = panelsOf(running.page);
    await expectText(ui.clips).toContain('shapes.mov');
    expect(await bounds()).toMatchObject({ width: outerWidth, height });
    expect(await widthOfLibrary()).toBe(width);
  });
});
