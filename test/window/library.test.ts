import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSettings } from '../../main/base/settings.ts';
import { rushesJson } from '../support/command-line.ts';
import { scratchFolders } from '../support/scratch.ts';
import { shapesFilm } from './support/footage.ts';
import {
  answerDialogsWith,
  dropOnWindow,
  killWorkers,
  launch,
  resize,
  type RunningWindow,
} from './support/launch.ts';
import { type Panels, panelsOf } from './support/panels.ts';
import { describeWindow, expectSoon, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();
// Windows allows no angle brackets in a name.
const MARKUP =
  process.platform === 'win32' ? '&lt;b&gt; &amp;.mov' : '<img src=x onerror=alert(1)> &amp;.mov';

let running: RunningWindow;
let ui: Panels;
let card: string;

describeWindow('the library', () => {
  beforeAll(async () => {
    card = join(scratch(), 'Card A');
    mkdirSync(join(card, 'Day 1'), { recursive: true });
    shapesFilm(join(card, 'Day 1', 'circle.mov'), ['red circle']);
    shapesFilm(join(card, MARKUP), ['blue square']);
    writeFileSync(join(card, 'broken.mp4'), 'not a film');
    writeFileSync(join(card, 'raw.braw'), 'not decodable');
    rushesJson('pause');
    running = await launch();
    ui = panelsOf(running.page);
    await resize(running, 1280, 720);
    await ui.button('Choose a folder…').waitFor();
    await dropOnWindow(running, [card]);
  });

  afterAll(() => running.close());

  test('is browsed by folder, and shows a name made of markup as text', async () => {
    await expectSoon(() => ui.cards.count()).toBe(2);
    await ui.cards.filter({ hasText: MARKUP }).click();
    await expectText(ui.player.getByRole('heading')).toBe(MARKUP);
    expect(await running.page.locator('img[src=x]').count()).toBe(0);
    await ui.button(/^Day 1/).click();
    await expectText(ui.cards.locator('.name')).toBe('circle.mov');
    await expectAccessible(running.page, 'one-folder');
    await ui.button(/^All footage/).click();
  });

  test('indexes nothing while paused, and finishes even though its workers are killed', async () => {
    await expectText(ui.indexing).toMatch(/Indexing paused.*Picture\s+0%/s);
    await ui.button('Resume indexing').click();
    await expectText(ui.indexing).toContain('Indexing picture');
    expect(await killWorkers(running)).toBe(3);
    await ui.search.fill('a red circle');
    await expectText(ui.matches.first()).toContain('circle.mov');
    await expectText(ui.indexing).toMatch(/Up to date.*Picture\s+8 s/s);
    await ui.matches.first().click();
    await expectText(ui.timecode).toBe('10:00:03:24');
    await ui.press('e');
    await expectText(ui.clips).toContain('circle.mov');
  });

  test('names the files that failed, with reasons, and retries them', async () => {
    await ui.button('2 problems').click();
    await expectText(ui.dialog).toMatch(/broken\.mp4\s+\S/);
    await expectText(ui.dialog).toMatch(/raw\.braw.*Blackmagic/s);
    await expectAccessible(running.page, 'problems');
    await ui.button('Retry broken.mp4').click();
    shapesFilm(join(card, 'broken.mp4'), ['colour bars']);
    await expectText(ui.dialog).not.toContain('broken.mp4');
    await ui.button('Done').click();
    await ui.button(/^All footage\s+3/).waitFor();
    await expectText(ui.indexing).toMatch(/Up to date.*Picture\s+12 s/s);
  });

  test('keeps offline footage searchable, and relinks it', async () => {
    const elsewhere = scratch();
    renameSync(card, join(elsewhere, 'Card A'));
    await expectText(ui.matches.first()).toContain('Offline');
    await expectText(ui.player).toContain('This file is offline');
    await ui.clips.getByRole('img', { name: 'Offline' }).waitFor();
    await expectAccessible(running.page, 'offline');
    await ui.search.fill('');
    await expectSoon(() => ui.cards.filter({ hasText: 'Offline' }).count()).toBe(3);

    await answerDialogsWith(running, elsewhere);
    await ui.button('Relink Card A').click();
    await expectText(ui.messages).toContain('Relinked 3 files');
    await expectText(running.page.getByRole('main')).not.toMatch(/offline/i);
    await ui.press('Ctrl+3', 'Shift+Space');
    await expectText(ui.timecode).toBe('10:00:03:24');
  });

  test('a folder is removed only after asking', async () => {
    await ui.search.fill('');
    await ui.button(/^Day 1/).click({ button: 'right' });
    await running.page.getByRole('menuitem', { name: 'Remove from library…' }).click();
    await expectText(ui.dialog).toContain('Nothing is deleted from the disk');
    await expectAccessible(running.page, 'confirming');
    await ui.dialog.getByRole('button', { name: 'Remove' }).click();
    await expectSoon(() => ui.cards.count()).toBe(2);
    await expectText(ui.clips).toContain('circle.mov');
  });

  test('the library is backed up and restored from the settings, and a wrong file is refused', async () => {
    await ui.press('Ctrl+,');
    await ui.dialog.getByRole('tab', { name: 'Library' }).click();
    await answerDialogsWith(running, join(scratch(), 'backup.rushes'));
    const messages = running.page.getByLabel('Messages');
    for (const [button, outcome] of [
      ['Back up…', 'Backed up the library.'],
      ['Restore…', 'Restored a backup of'],
      ['Merge…', 'Restore it instead.'],
    ] as const) {
      await ui.button(button).click();
      await expectText(messages).toContain(outcome);
    }
    await expectAccessible(running.page, 'settings-backup');
    await messages.getByLabel('Dismiss').last().click();
    await ui.press('Escape');
  });

  test('the settings show and change the models, the device and the library’s place', async () => {
    await ui.press('Ctrl+,');
    await expectText(ui.dialog).toMatch(/SigLIP.*Apache-2\.0\s+\d+ MB/s);
    await expectAccessible(running.page, 'settings-models');
    await ui.dialog.getByRole('tab', { name: 'System' }).click();
    await ui.dialog.getByLabel('Run models on').selectOption('cpu');
    await expectSoon(readSettings).toMatchObject({ device: 'cpu' });
    await expectAccessible(running.page, 'settings-system');
    await ui.dialog.getByRole('tab', { name: 'Library' }).click();
    await expectText(ui.dialog.getByRole('group', { name: 'Library size' })).toMatch(/^[\d.]+ [kM]B/);
    await expectAccessible(running.page, 'settings-library');

    const other = join(scratch(), 'other library');
    mkdirSync(other);
    await answerDialogsWith(running, other);
    await ui.button('Choose…').click();
    await ui.button('Choose a folder…').waitFor();
    renameSync(other, `${other} unplugged`);
    await expectText(running.page.getByRole('alert')).toContain('is not there');
    await expectAccessible(running.page, 'library-missing');
    await ui.button('Use the default library').click();
    await expectSoon(() => ui.cards.count()).toBe(2);
  });
});
