// Makes docs/images/window.png. It needs an ffmpeg with librsvg and Flite, such as Debian's.
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { launch, PROJECT, resize } from '../window/support/launch.ts';
import { panelsOf } from '../window/support/panels.ts';
import { type Scene, svgOf } from './scenes.ts';

const SHOT_SECONDS = 5;

const FILMS: Record<string, { timecode: string; scenes: Scene[]; narration?: string }> = {
  'Day 1/A001_C003.mov': {
    timecode: '06:12:40:00',
    scenes: [
      ['lighthouse', 'night', 900],
      ['boat', 'dawn', 420],
      ['mountains', 'dawn', 300],
    ],
  },
  'Day 1/A001_C007.mov': {
    timecode: '11:48:05:00',
    scenes: [
      ['regatta', 'noon', 600],
      ['mountains', 'noon', 200],
      ['boat', 'haze', 860],
    ],
  },
  'Day 2/A002_C001.mov': {
    timecode: '19:31:16:00',
    scenes: [
      ['mountains', 'gold', 180],
      ['boat', 'sunset', 470],
      ['lighthouse', 'sunset', 980],
      ['lighthouse', 'dawn', 860],
    ],
    narration:
      'We came down from the hills in the afternoon. By the time we reached the point, the lamp was already lit. One last boat was sailing home across the bay. We watched it until the light was gone. In the morning, the sea was empty again.',
  },
  'Day 2/A002_C004.mov': {
    timecode: '20:02:51:00',
    scenes: [
      ['regatta', 'gold', 760],
      ['mountains', 'sunset', 150],
      ['boat', 'night', 800],
    ],
  },
};

/** Name a folder to keep the footage and its index for another run. */
const folder = process.argv[2] ?? mkdtempSync(join(tmpdir(), 'rushes-screenshot-'));
const footage = join(folder, 'Coast documentary');
process.env.RUSHES_HOME = join(folder, 'home');

for (const [name, { timecode, scenes, narration }] of Object.entries(FILMS)) {
  const path = join(footage, name);
  if (existsSync(path)) continue;
  mkdirSync(dirname(path), { recursive: true });
  scenes.forEach((scene, n) => writeFileSync(join(folder, `${n}.svg`), svgOf(scene)));
  const pictures = ['-framerate', 1 / SHOT_SECONDS, '-i', join(folder, '%d.svg')];
  const sound = narration ? ['-f', 'lavfi', '-i', `flite=voice=slt:text='${narration}'`, '-ar', 48_000] : [];
  const encoding = ['-vf', 'format=yuv420p,fps=25', '-preset', 'ultrafast', '-g', 25, '-timecode', timecode];
  ffmpeg(...pictures, ...sound, ...encoding, '-t', scenes.length * SHOT_SECONDS, path);
}
rushesJson('add', footage);

const running = await launch();
try {
  const { page } = running;
  const ui = panelsOf(page);
  await resize(running, 1440, 860);
  async function choose(query: string, file: string) {
    await ui.search.fill('');
    await page.getByRole('listbox', { name: 'Files' }).waitFor();
    await ui.search.fill(query);
    await page.locator('.search-box .spinner').waitFor({ state: 'detached' });
    await ui.matches.filter({ hasText: file }).first().click();
    await ui.button('Pause').waitFor();
    await ui.button('Play').waitFor();
  }
  if ((await ui.library.waitFor().then(() => ui.button(/^Cut list:/).count())) === 0) {
    for (const [query, file] of [
      ['snowy mountains', 'A001_C007'],
      ['a lighthouse at night', 'A001_C003'],
      ['a sailing race', 'A001_C007'],
    ] as const) {
      await choose(query, file);
      await ui.press('e');
    }
  }
  await choose('a sailing boat on the sea', 'A002_C001');
  await ui.press('Shift+I', 'Shift+ArrowRight', 'Shift+ArrowRight');
  const folded = page.getByTitle(/^Show \d+ similar/);
  while ((await folded.count()) > 0) await folded.first().click();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(3000);
  const taken = join(folder, 'window.png');
  await page.screenshot({ path: taken });
  const fewerColours =
    'split[a][b];[a]palettegen=reserve_transparent=0[colours];[b][colours]paletteuse=sierra2_4a';
  ffmpeg('-i', taken, '-filter_complex', fewerColours, join(PROJECT, 'docs/images/window.png'));
} finally {
  await running.close();
}
