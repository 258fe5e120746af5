import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { rushesJson } from '../support/command-line.ts';
import { put } from '../support/library.ts';
import { scratchFolders } from '../support/scratch.ts';
import { shapesFilm } from './support/footage.ts';
import { answerDialogsWith, launch, resize } from './support/launch.ts';
import { panelsOf } from './support/panels.ts';
import { describeWindow, expectAccessible, expectSoon, expectText } from './support/suite.ts';

const scratch = scratchFolders();

const SUBTITLES = `WEBVTT

00:01.000 --> 00:03.000
<v A>The ferry leaves at dawn.

00:05.000 --> 00:06.000
<v B>Nobody had packed a map.

00:06.200 --> 00:07.500
<v A>Then we follow the coast.
`;

describeWindow('the screenplay', () => {
  test('marks an entry, names a speaker for the search, and is exported', async () => {
    const folder = scratch();
    shapesFilm(join(folder, 'ferry.mov'), ['red circle', 'colour bars']);
    put(join(folder, 'ferry.vtt'), SUBTITLES);
    rushesJson('add', folder);
    const running = await launch();
    onTestFinished(() => running.close());
    const { page } = running;
    const ui = panelsOf(page);
    await resize(running, 1280, 720);
    await ui.cards.first().click();
    await ui.press('Ctrl+6');
    const screenplay = page.getByRole('application', { name: /^Screenplay/ });
    await expectText(screenplay).toMatch(/10:00:01:00\s+A\s+The ferry[^]*colour bars[^]*B\s+Nobody/);
    expect(await screenplay.evaluate((list) => list === document.activeElement)).toBe(true);

    await ui.press('k');
    await screenplay.getByText('colour bars').click();
    await expectText(ui.marks).toMatch(/^10:00:04:00\n/);
    await screenplay.getByText('Nobody had').click();
    await expectText(ui.marks).toMatch(/^10:00:05:00\n10:00:0(5:24|6:00)/);
    await ui.press('ArrowDown', 'Enter');
    await expectAccessible(page, 'screenplay-naming');
    await page.keyboard.type('Maria');
    await ui.press('Enter');
    await expectText(screenplay).toMatch(/Maria\s+The ferry[^]*B\s+Nobody[^]*Maria\s+Then/);
    await expectAccessible(page, 'screenplay');

    const output = join(scratch(), 'ferry.txt');
    await answerDialogsWith(running, output);
    await ui.button('Export the screenplay').click();
    await page.getByRole('menuitem', { name: 'Plain text' }).click();
    await expectSoon(() => existsSync(output)).toBe(true);
    expect(readFileSync(output, 'utf8')).toContain('10:00:06:05  Maria: Then we follow the coast.');

    await ui.button('Write action lines with the language model').click();
    await expectText(ui.messages).toMatch(/need a language model that sees pictures/);

    await ui.search.fill('Maria mentions the coast');
    await expectText(ui.matches.first()).toMatch(/10:00:06:05[^]*follow the coast/);
    await expectAccessible(page, 'speaker-result');
  });
});
