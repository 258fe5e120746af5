import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { ResultOf } from '../../main/api/commands.ts';
import { probe } from '../../main/media/probe.ts';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { shapesFilm } from './support/footage.ts';
import { launch, recordHandovers, resize, type RunningWindow } from './support/launch.ts';
import { type Panels, panelsOf } from './support/panels.ts';
import { describeWindow, expectSoon, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();
const LINES = [
  'The ferry leaves at dawn.',
  'We sailed past the lighthouse.',
  'Nobody had packed a map.',
  'That is a wrap.',
];

let running: RunningWindow;
let ui: Panels;
let harbour: string;

const word = (text: string) => ui.transcript.getByText(text, { exact: true }).last();
const expectNotes = () => expectSoon(() => ui.clips.locator('.note').allInnerTexts());

async function find(query: string): Promise<void> {
  await ui.search.fill('');
  await running.page.getByRole('listbox', { name: 'Files' }).waitFor();
  await ui.search.fill(query);
  await ui.results.getByRole('heading', { name: /match/ }).waitFor();
  await running.page.locator('.search-box .spinner').waitFor({ state: 'detached' });
}

describeWindow('finding and cutting', () => {
  beforeAll(async () => {
    const folder = scratch();
    harbour = join(folder, 'harbour.mov');
    shapesFilm(harbour, ['red circle', 'colour bars', 'blue square', 'red circle'], LINES);
    shapesFilm(join(folder, 'studio.mov'), ['green circle', 'blue square']);
    rushesJson('add', folder);
    running = await launch();
    ui = panelsOf(running.page);
    await resize(running, 1280, 720);
  });

  afterAll(() => running.close());

  describe('search', () => {
    test('answers as words are typed, with each moment’s timecode, length and reason', async () => {
      await expectSoon(() => ui.cards.count()).toBe(2);
      await expectAccessible(running.page, 'browsing');
      await ui.search.pressSequentially('lighthouse');
      await expectText(ui.matches.first()).toMatch(
        /10:00:0[4-6]:\d\d\s+\d\.\d s\s+harbour\.mov\s+“.*lighthouse/,
      );
      await ui.press('Enter', 'ArrowRight');
      await expectSoon(() => ui.player.locator('.relevance path').getAttribute('d')).toMatch(/^M\d/);
      await expectAccessible(running.page, 'speech-result');
    });

    test('a card scrubs under the pointer', async () => {
      await ui.search.fill('');
      const card = running.page.getByRole('listbox', { name: 'Files' }).getByRole('option').first();
      const { x, y, width } = (await card.boundingBox())!;
      const shownAt = async (share: number) => {
        await running.page.mouse.move(x + share * width, y + 50);
        const text = await card.innerText();
        // A picture of one element would take the pointer off it.
        const path = join(scratch(), 'window.png');
        await running.page.screenshot({ path });
        const middle = `crop=8:8:${x + width / 2}:${y + 46},scale=1:1,format=rgb24`;
        const [red, , blue] = ffmpeg('-i', path, '-vf', middle, '-f', 'rawvideo', '-');
        const decoded = await card.locator('.scrub-strip').isVisible();
        return [text.slice(0, 11), red! > blue! ? 'red' : 'blue', decoded];
      };
      await expectSoon(() => shownAt(0.1)).toEqual(['10:00:01:00', 'red', true]);
      await expectSoon(() => shownAt(0.65)).toEqual(['10:00:10:00', 'blue', true]);
    });

    test('results fold, group and filter', async () => {
      await find('a blue square');
      await expectText(ui.matches.first()).toContain('+1');
      await ui.press('Ctrl+g');
      await expectSoon(async () =>
        (await ui.results.locator('.title strong').allInnerTexts()).sort(),
      ).toEqual(['harbour.mov', 'studio.mov']);
      await expectAccessible(running.page, 'grouped');

      await ui.button('Filters').click();
      await running.page.getByLabel('Part of the name').fill('stud');
      await expectText(ui.results.locator('.title strong')).toBe('studio.mov');
      await expectAccessible(running.page, 'filters');
      await ui.press('Escape');
      await ui.button('Speech').click();
      await expectText(ui.results).toContain('Nothing matches');
      await expectAccessible(running.page, 'nothing-found');
      await ui.button('Look in everything').click();
      await expectText(ui.results).toContain('harbour.mov');
      await ui.press('Ctrl+g');
    });

    test('weaker results wait behind a click', async () => {
      await find('a red circle while someone says lighthouse');
      const before = await ui.matches.count();
      await ui.button(/^Show \d+ weaker/).click();
      await expectSoon(() => ui.matches.count()).toBeGreaterThan(before);
      await expectText(ui.results).toContain('Weaker results');
      await expectAccessible(running.page, 'weaker');
    });

    test('M finds more like the frame in the player', async () => {
      await find('colour bars test pattern');
      await ui.press('Enter', 'Home', 'Shift+ArrowRight', 'Shift+ArrowRight');
      await expectText(ui.timecode).toMatch(/^10:00:0[5-7]/);
      await ui.press('m');
      await expectText(running.page.getByRole('search')).toContain('Like harbour.mov at 10:00:0');
      await expectText(ui.matches.first()).toMatch(/10:00:0[34]/);
      await expectAccessible(running.page, 'more-like-this');
    });

    test('searches are kept, as recent or as saved', async () => {
      await find('a green circle');
      await ui.press('Ctrl+s');
      await ui.button('Clear search').click();
      await ui.search.click();
      const recent = running.page.getByRole('listbox', { name: 'Recent searches' });
      await expectText(recent).toMatch(/colour bars test pattern.*lighthouse/s);
      await expectAccessible(running.page, 'recent-searches');
      await ui.press('ArrowDown', 'ArrowDown', 'Enter');
      expect(await ui.search.inputValue()).toBe('lighthouse');
      await ui.button('a green circle').click();
      await expectText(ui.matches.first()).toContain('studio.mov');
    });
  });

  describe('the transcript', () => {
    test('seeks to a clicked word, and follows playback', async () => {
      await ui.search.fill('');
      await running.page.getByRole('listbox', { name: 'Files' }).getByText('harbour.mov').click();
      await ui.press('k');
      await word('Nobody').click();
      await expectText(ui.timecode).toBe('10:00:09:00');
      await ui.press('Space');
      await expectText(ui.transcript.locator('[aria-current]')).toBe('map.');
      await ui.press('k');
    });

    test('selected words become a clip', async () => {
      await word('We').hover();
      await running.page.mouse.down();
      await word('lighthouse.').hover();
      await running.page.mouse.up();
      await expectText(ui.marks).toMatch(/^10:00:0[45]:\d\d\n10:00:0[67]:/);
      await ui.press('e');
      await expectNotes().toEqual(['We sailed past the lighthouse.']);
      await word('The').click();
      await ui.press('Shift+ArrowRight', 'e');
      await expectNotes().toEqual(['We sailed past the lighthouse.', 'The ferry']);
      await expectAccessible(running.page, 'words-selected');
    });

    test('a corrected word is saved and found', async () => {
      await word('ferry').dblclick();
      await running.page.getByLabel('Correct the word').fill('catamaran');
      await expectAccessible(running.page, 'correcting');
      await ui.press('Enter');
      await find('"catamaran"');
      await expectText(ui.matches).toContain('catamaran');
      expect(rushesJson<ResultOf<'transcript'>>('transcript', harbour).lines[0]!.text).toBe(
        'The catamaran leaves at dawn.',
      );
    });
  });

  describe('the cut list', () => {
    test('takes clips by key, and reorders them by key and by drag', async () => {
      await ui.press('Ctrl+n');
      await ui.button('Cut list: Cut 2').waitFor();
      for (const query of ['a green circle', 'colour bars test pattern', 'lighthouse']) {
        await find(query);
        await ui.press('Enter', 'Home', 'e');
        await expectText(ui.clips.last()).toContain(query);
      }
      await ui.press('Ctrl+5', 'Alt+ArrowUp');
      await expectNotes().toEqual(['a green circle', 'lighthouse', 'colour bars test pattern']);
      await ui.clips.nth(2).dragTo(ui.clips.first(), { targetPosition: { x: 100, y: 3 } });
      await expectNotes().toEqual(['colour bars test pattern', 'a green circle', 'lighthouse']);
    });

    test('trims, notes and removes, with undo and redo', async () => {
      await ui.press('Ctrl+5', 'End', 'Delete');
      await expectText(ui.cutList).toContain('2 clips · 00:00:08:00');
      await ui.press('Home');
      await expectText(ui.timecode).toBe('10:00:04:00');
      await ui.press('Shift+ArrowRight', 'o');
      await expectText(ui.cutList).toContain('2 clips · 00:00:05:01');
      await ui.press('n');
      await running.page.getByLabel('Note').fill('Open on <b>this</b>');
      await expectAccessible(running.page, 'noting');
      await ui.press('Enter');
      await expectNotes().toEqual(['Open on <b>this</b>', 'a green circle']);

      await ui.press('Ctrl+z', 'Ctrl+z');
      await expectText(ui.marks).toBe('10:00:04:00\n10:00:07:24\n00:04:00');
      await ui.press('Ctrl+z');
      await expectNotes().toEqual(['colour bars test pattern', 'a green circle', 'lighthouse']);
      await ui.press('Ctrl+Shift+z', 'Ctrl+Shift+z', 'Ctrl+Shift+z');
      await expectNotes().toEqual(['Open on <b>this</b>', 'a green circle']);
      await expectSoon(() => rushesJson<ResultOf<'listCuts'>>('cuts').at(-1)!.seconds).toBeCloseTo(5.04);
    });

    test('plays through from the first clip to the end of the last', async () => {
      await ui.press('p');
      await ui.player.getByRole('heading', { name: 'studio.mov' }).waitFor();
      await expectText(ui.clips.and(running.page.locator('[aria-selected=true]'))).toContain('studio.mov');
      await ui.button('Play Whole Cut').waitFor();
      await expectText(ui.timecode).toBe('10:00:03:24');
    });

    test('a clip is revealed, and dragged out as a file of its own length', async () => {
      const handedOver = await recordHandovers(running);
      await ui.clips.first().click({ button: 'right' });
      await expectAccessible(running.page, 'clip-menu');
      await running.page.getByRole('menuitem', { name: 'Reveal in file manager' }).click();
      await expectSoon(handedOver).toEqual([harbour]);

      await ui.clips.first().getByRole('button', { name: 'Drag out' }).hover();
      await running.page.mouse.down();
      await running.page.mouse.move(700, 300, { steps: 3 });
      await expectSoon(handedOver).toHaveLength(2);
      await running.page.mouse.up();
      const dragged = (await handedOver())[1]!;
      expect((await probe(dragged)).duration).toBeCloseTo(1.04, 1);
    });
  });
});
