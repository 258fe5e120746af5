import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolders } from '../support/scratch.ts';
import { shapesFilm } from './support/footage.ts';
import { answerDialogsWith, launch, resize } from './support/launch.ts';
import { panelsOf } from './support/panels.ts';
import { describeWindow, expectSoon, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();

describeWindow('the whole job', () => {
  test('add a folder, search it, play the hit, and export it to Premiere', async () => {
    const folder = scratch();
    const film = join(folder, 'shapes.mov');
    shapesFilm(
      film,
      ['colour bars', 'red circle', 'blue square'],
      ['Stand by.', 'The ferry leaves at dawn.', 'That is a wrap.'],
    );
    const running = await launch();
    onTestFinished(() => running.close());
    const { page } = running;
    const ui = panelsOf(page);
    await resize(running, 1280, 720);
    await page.getByText('Drop a folder of footage here').waitFor();
    await expectAccessible(page, 'welcome');

    await answerDialogsWith(running, folder);
    await ui.button('Choose a folder…').click();
    await ui.indexing.getByRole('progressbar').first().waitFor();
    // Asked while indexing is under way, the search is answered as soon as it can be.
    await ui.search.fill('a red circle');
    await expectAccessible(page, 'indexing');
    const hit = ui.matches.first();
    await expectText(hit).toMatch(/10:00:0[34].*shapes\.mov.*Picture/s);
    await expectSoon(() =>
      hit
        .locator('img')
        .first()
        .evaluate((image: HTMLImageElement) => image.naturalWidth),
    ).toBe(320);

    await hit.click();
    await expectText(ui.marks).toBe('10:00:04:00\n10:00:07:24\n00:04:00');
    await expectText(ui.timecode).toBe('10:00:07:24');
    await ui.button('Play').waitFor();
    const played = await page
      .locator('video')
      .evaluate(({ played }: HTMLVideoElement) => [played.start(0), played.end(played.length - 1)]);
    // On a slow machine it starts from the search's own edge, before the exact one is known.
    expect(played[0]).toBeGreaterThan(3);
    expect(played[1]).toBeCloseTo(8, 0);

    await ui.press('e');
    await expectText(ui.clips).toMatch(/shapes\.mov.*10:00:04:00 – 10:00:07:24.*a red circle/s);
    await expectAccessible(page, 'hit-in-cut-list');

    const output = join(scratch(), 'selects.xml');
    await answerDialogsWith(running, output);
    await ui.button('Export…').click();
    await ui.dialog.getByRole('button', { name: 'Export…', disabled: false }).waitFor();
    await expectAccessible(page, 'export');
    await ui.press('Enter');
    await expectText(ui.messages).toContain('Exported selects.xml');
    await expectAccessible(page, 'exported');

    const exported = await page.evaluate(
      (xml) => {
        const sequence = new DOMParser().parseFromString(xml, 'text/xml');
        return ['in', 'out', 'file > pathurl'].map(
          (part) => sequence.querySelector(`xmeml video clipitem > ${part}`)?.textContent,
        );
      },
      readFileSync(output, 'utf8'),
    );
    expect(exported).toEqual(['100', '200', `file://localhost${pathToFileURL(film).pathname}`]);
  });
});
