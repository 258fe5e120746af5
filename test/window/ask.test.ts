import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { rushesJson } from '../support/command-line.ts';
import { floodRecordings } from '../support/flood.ts';
import { scratchFolders } from '../support/scratch.ts';
import { scriptedServer } from '../support/scripted-server.ts';
import { answerDialogsWith, launch, resize, type RunningWindow } from './support/launch.ts';
import { type Panels, panelsOf } from './support/panels.ts';
import { describeWindow, expectAccessible, expectSoon, expectText } from './support/suite.ts';

const scratch = scratchFolders();
let running: RunningWindow;
let ui: Panels;

const statements = () => running.page.getByRole('list', { name: 'Statements' }).getByRole('listitem');

async function ask(question: string): Promise<void> {
  await running.page.getByRole('textbox', { name: 'Question' }).fill(question);
  await ui.press('Enter');
}

async function useAnswer(how: string): Promise<void> {
  await ui.button('Use answer').click();
  await running.page.getByRole('menuitem', { name: how }).click();
}

describeWindow('the Ask panel', () => {
  beforeAll(async () => {
    const folder = scratch();
    floodRecordings(folder);
    rushesJson('add', folder);
    running = await launch();
    ui = panelsOf(running.page);
    await resize(running, 1440, 900);
  });
  afterAll(() => running.close());

  test('opens by its key, ready for a question', async () => {
    await ui.search.waitFor();
    await ui.press('Ctrl+8', 'w');
    expect(await running.page.getByRole('textbox', { name: 'Question' }).inputValue()).toBe('w');
  });

  test('an answer’s citations play, go into a cut list and export', async () => {
    const { page } = running;
    await ask('What did the interviewees say about the flood?');
    await expectText(statements().filter({ hasText: '40 homes' })).toContain('Disagrees with');
    await expectAccessible(page, 'ask-answer');

    await ui.button('Play farmer.flac 0:20').click();
    await expectText(ui.player).toContain('farmer.flac');
    await ui.button('Add farmer.flac 0:20 to the cut list').click();
    await expectText(ui.clips).toContain('stone bridge');

    const path = join(scratch(), 'flood.md');
    await answerDialogsWith(running, path);
    await useAnswer('As Markdown');
    await expectText(ui.messages).toContain('Exported flood.md');
    expect(readFileSync(path, 'utf8')).toContain('mayor.flac 0:05–0:09');
    await useAnswer('As a new cut list');
    await expectText(ui.cutList).toContain('What did the interviewees say');
  });

  test('a question with no answer says so, and a saved one comes back', async () => {
    await ask('Who won the football match?');
    await expectText(ui.transcript).toContain('The footage does not answer this');
    await ui.button('Saved answers').click();
    await running.page.getByRole('menuitem', { name: 'about the flood' }).click();
    await expectText(statements()).toContain('stone bridge');
  });

  test('a script is checked sentence by sentence', async () => {
    const { page } = running;
    await page.getByRole('combobox', { name: 'Task' }).selectOption('verify');
    // Typed key by key, since its letters are also the player's shortcuts.
    await page
      .getByRole('textbox', { name: 'Script' })
      .pressSequentially('The bridge was closed.\nMany were hurt in the flood.\nPigs flew.');
    await ui.button('Check').click();
    await expectSoon(() => page.locator('.verdict').allInnerTexts()).toEqual([
      'Supported',
      'Contradicted',
      'Not in the footage',
    ]);
    await expectAccessible(page, 'ask-script');
    await page.getByRole('combobox', { name: 'Task' }).selectOption('ask');
  });

  test('with a server, statements show as they are ready, and so does what was dropped', async () => {
    const { page } = running;
    const held = Promise.withResolvers<void>();
    let read = 0;
    const server = await scriptedServer(({ wants, material }) => {
      if (wants.includes('weather')) return { weather: true };
      if (material.rejected) return { claims: [] };
      if (read++ > 0)
        return (response) =>
          void held.promise.then(() =>
            response.end('{"choices":[{"message":{"content":"{\\"claims\\":[]}"}}]}'),
          );
      return {
        claims: ['The bridge was closed.', 'The bridge fell down in 1998.'].map((claim) => ({
          claim,
          evidence: [1],
        })),
      };
    });
    await ui.button('Settings').click();
    await page.getByRole('tab', { name: 'Language' }).click();
    await page.getByLabel('Change to').selectOption('server');
    await page.getByLabel('Address').fill(server.choice.url.replace('127.0.0.1', '0.0.0.0'));
    await ui.button('Connect').click();
    await ui.button('Allow and connect').waitFor();
    await expectAccessible(page, 'language-consent');
    await page.getByLabel('Address').fill(server.choice.url);
    await expectSoon(() => ui.button('Allow and connect').count()).toBe(0);
    await ui.button('Connect').click();
    await expectText(ui.dialog).toContain('It reads 8,192 tokens at a time');
    await ui.press('Escape');

    await ask('What did the interviewees say about the flood?');
    await expectText(statements()).toContain('The bridge was closed.');
    await expectText(ui.transcript).toContain('Reading footage');
    await expectAccessible(page, 'ask-working');
    held.resolve();
    await page.getByText('1 claim did not pass the check').click();
    await expectText(ui.transcript).toContain('The bridge fell down in 1998.');
    await expectAccessible(page, 'ask-dropped');

    await server[Symbol.asyncDispose]();
    await ask('How are the loaves baked?');
    await expectText(page.getByRole('alert')).toContain('cannot be reached');
    await expectAccessible(page, 'ask-failure');
    await ui.button('Answer without it').click();
    await expectText(statements()).toContain('very hot oven');
  });
});
