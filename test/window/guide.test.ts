import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { ResultOf } from '../../main/api/commands.ts';
import { rushesJson } from '../support/command-line.ts';
import { type Editor, openEditor, PART_SECONDS, recordTutorial, TASK } from '../support/editor-tutorial.ts';
import { put } from '../support/library.ts';
import { scratchFolders } from '../support/scratch.ts';
import { skipBecause } from '../support/skip.ts';
import { lacks } from '../support/small-models.ts';
import { desktopProblem, VirtualDesktop } from '../support/virtual-desktop.ts';
import { answerDialogsWith, launch, type RunningWindow } from './support/launch.ts';
import { describeWindow, expectAccessible, expectSoon, expectText } from './support/suite.ts';

const scratch = scratchFolders();
const desktop = new VirtualDesktop();
let running: RunningWindow;
let page: Page;
let film: string;
let editor: Editor;

const hintIn = (window: Page) => window.getByRole('group', { name: 'Hint' });
const button = (name: string | RegExp, window = page) => window.getByRole('button', { name, exact: true });
const stepsOfFilm = () => rushesJson<ResultOf<'steps'>>('steps', film).steps;
const expectNext = (number: number, window = page) =>
  expectText(hintIn(window)).toContain(number > TASK.length ? 'Done' : `Next: step ${number} of`);

async function choose(item: string, menu = 'More for tutorials'): Promise<void> {
  await button(menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function say(line: string): Promise<void> {
  await page.getByLabel('Say what you have done').fill(line);
  await page.keyboard.press('Enter');
}

describeWindow('the guide', () => {
  describe.skipIf(skipBecause(desktopProblem) || lacks('text-detector', 'text-recogniser', 'voice'))(
    'on a desktop',
    () => {
      beforeAll(async () => {
        film = await recordTutorial(await desktop.open(), scratch());
        rushesJson('tutorials', 'add', film);
        running = await launch(desktop.env);
        ({ page } = running);
        await answerDialogsWith(running, film);
        await page.getByRole('tab', { name: 'Guide' }).waitFor();
        await running.app.evaluate(
          ({ Menu }) => void Menu.getApplicationMenu()!.getMenuItemById('addTutorial')!.click(),
        );
      });

      afterAll(async () => {
        using _ = desktop;
        await running.close();
      });

      test('finds the steps of a narrated screen recording, without its greeting and sign-off', async () => {
        await expectNext(1);
        const steps = stepsOfFilm();
        expect(steps.map(({ start }) => Math.round(start! / PART_SECONDS))).toEqual([1, 2, 3, 4]);
        expect(steps.at(-1)!.end).toBeLessThan(5 * PART_SECONDS + 0.5);
        expect(steps[3]!.text).toMatch(/^Create a new tab/);
        await expectAccessible(page, 'guide');
      });

      test('counts no tutorial among the footage', async () => {
        await expectText(page.getByRole('navigation', { name: 'Library' }).locator('.place')).toMatch(
          /^All footage\s+0$/,
        );
      });

      test('loops the next step’s clip', async () => {
        const time = () =>
          hintIn(page)
            .locator('video')
            .evaluate((video: HTMLVideoElement) => video.currentTime);
        const { start, end } = stepsOfFilm()[0]!;
        await expectSoon(time).toBeGreaterThan(start! + 1);
        await hintIn(page)
          .locator('video')
          .evaluate((video: HTMLVideoElement, near) => void (video.currentTime = near), end! - 0.5);
        await expectSoon(time).toBeLessThan(end! - 1);
        expect(await time()).toBeGreaterThan(start! - 0.3);
      });

      test('follows the same task live, with other content, pace and window size', async () => {
        const text =
          'Scene four, interior, night.\nMara opens the letter and reads it twice.\nShe says nothing.\n';
        editor = await openEditor(desktop, 'screenplay.txt', text, [1040, 620]);
        await button('Watch a window…').click();
        await button(/screenplay\.txt/).waitFor();
        expect(await page.locator('.window-list button').count()).toBe(1);
        await expectAccessible(page, 'guide-choose-window');
        await button(/screenplay\.txt/).click();
        await expectText(page.locator('.watch-badge')).toMatch(/^Watching .*screenplay/);
        await expectText(hintIn(page)).toMatch(/Next: step 1 of.*sure/s);
        for (const [n, { keys }] of TASK.entries()) {
          await editor.press(keys);
          await expectNext(n + 2);
          await expectText(hintIn(page)).toContain(`Now: ${n + 1}.`);
          if (n === 1) await expectAccessible(page, 'guide-watching');
        }
        await expectText(hintIn(page)).toContain('came on screen');
        await button('Stop watching').click();
        await page.locator('.watch-badge').waitFor({ state: 'detached' });
      });

      test('places one screenshot of the work, and lets the page capture nothing unpicked', async () => {
        await page.getByRole('list', { name: 'Steps' }).getByRole('button').first().click();
        await expectNext(1);
        const shot = put(join(scratch(), 'work.bmp'), desktop.grab(editor.window));
        expect(rushesJson<ResultOf<'next'>>('next', shot)).toMatchObject({ demo: film, done: true });
        await editor.close();
        const capture = () => navigator.mediaDevices.getDisplayMedia().then(Boolean, () => false);
        expect(await page.evaluate(capture)).toBe(false);
      });

      test('sits on top in a small window, which keys steer from any program', async () => {
        const opening = running.app.waitForEvent('window', { timeout: 0 });
        await desktop.xdotool('key', 'ctrl+alt+shift+g');
        const small = await opening;
        await expectNext(1, small);
        const onTop = await running.app.evaluate(({ BrowserWindow }) =>
          BrowserWindow.getAllWindows().filter((window) => window.isAlwaysOnTop()),
        );
        expect(onTop).toHaveLength(1);
        await button('Skip', small).click();
        await expectNext(2);
        await desktop.xdotool('key', 'ctrl+alt+shift+Right');
        await expectNext(3, small);
        await expectSoon(() =>
          small.locator('video').evaluate((video: HTMLVideoElement) => video.currentTime),
        ).toBeGreaterThan(3 * PART_SECONDS);
        await expectAccessible(small, 'guide-small');
        await button('Small Guide on Top').click();
        await expectSoon(() => small.isClosed()).toBe(true);
        await page.getByRole('img', { name: '1, skipped' }).waitFor();
      });

      test('keeps edits and progress, shows a title as text, and exports', async () => {
        await choose('Rename', 'Edit step 3');
        await page.getByLabel('Title of the step').fill('<b>Count</b> the words');
        await page.keyboard.press('Enter');
        await expectText(hintIn(page)).toContain('<b>Count</b> the words');
        await page.reload();
        await page.getByRole('tab', { name: 'Guide' }).click();
        await expectText(hintIn(page)).toMatch(/step 3 of.*<b>Count<\/b> the words/s);

        const folder = scratch();
        await answerDialogsWith(running, join(folder, 'guide.md'));
        await choose('Export as Markdown…');
        await page.getByText('Exported guide.md').waitFor();
        expect(readFileSync(join(folder, 'guide.md'), 'utf8')).toContain(
          '## 3. \\<b\\>Count\\</b\\> the words',
        );
        expect(readdirSync(join(folder, 'guide stills'))).toHaveLength(TASK.length);
        await button('Dismiss').click();
      });

      test('takes a pasted guide and a typed line, and lands on the step that answers a question', async () => {
        await choose('Paste a written guide…');
        await page
          .getByLabel('The guide')
          .fill('1) Balance the shadows\n2) Add a serial node\n3) Raise the saturation');
        await expectAccessible(page, 'guide-paste');
        await button('Add to the shelf').click();
        await expectText(hintIn(page)).toContain('step 1 of 3');
        await say('I’ve added a serial node');
        await expectText(hintIn(page)).toMatch(/Raise the saturation.*You wrote/s);
        await say('How do I make a new tab?');
        await page.locator('.found-step').first().waitFor();
        await expectAccessible(page, 'guide-found');
        await page.locator('.found-step').first().click();
        await expectText(hintIn(page)).toContain('step 4 of 4');
      });
    },
  );
});
