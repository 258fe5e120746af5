import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { Workspace } from '../../../main/api/workspace.ts';
import { defaultLibraryFolder } from '../../../main/base/folders.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { scan } from '../../../main/indexing/scan.ts';
import { rushesJson } from '../../support/command-line.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { shapesFilm } from '../../window/support/footage.ts';
import { electron, launch, type RunningWindow } from '../../window/support/launch.ts';
import { panelsOf } from '../../window/support/panels.ts';
import { type Benchmark, type Figure, secondsTaken } from '../benchmark.ts';

const FILES = 25;
const MATCHES_A_FILE = 200;
const SECONDS_APART = 10;
const RESULTS = (FILES * MATCHES_A_FILE).toLocaleString('en');
const SCROLLED_FRAMES = 600;
const PLAYED_SECONDS = 8;
const MATCHES = '[role=listbox][aria-label=Results] .card';
const TYPED = 'a woman in a yellow coat walks along the harbour wall';

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** One film that is really indexed, and long ones that are given a transcript and thumbnails, and wait to be indexed. */
async function fillLibrary(scratch: string): Promise<void> {
  const [footage, piece] = [join(scratch, 'footage'), join(scratch, 'piece.mp4')];
  mkdirSync(footage);
  shapesFilm(join(footage, 'shapes.mov'), ['red circle', 'blue square', 'colour bars', 'green circle']);
  rushesJson('add', footage);
  rushesJson('pause');

  const film = (name: string, seconds: number) =>
    ffmpeg('-stream_loop', -1, '-i', piece, '-t', seconds, '-c', 'copy', join(footage, name));
  ffmpeg('-f', 'lavfi', '-i', 'testsrc2=s=1280x720:r=25:d=2', '-preset', 'veryfast', '-g', 25, piece);
  film('played.mp4', 60);
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    'mandelbrot=s=320x180:r=1[out0];anullsrc=r=8000[out1]',
    '-t',
    20,
    '-crf',
    40,
    '-g',
    1,
    piece,
  );
  for (let n = 0; n < FILES; n++) film(`interview ${n}.mp4`, MATCHES_A_FILE * SECONDS_APART + n);
  const jpeg = ffmpeg('-i', piece, '-frames:v', 1, '-f', 'mjpeg', '-');

  using workspace = new Workspace(defaultLibraryFolder());
  const { library } = workspace;
  await scan(library, [footage], unwatchedJob);
  const times = Array.from({ length: MATCHES_A_FILE }, (_, n) => n * SECONDS_APART);
  const vector = new Int8Array(384).fill(1);
  const evidence = times.map((start) => {
    const word = { start, end: start + 2, text: 'Ferry!' };
    return { ...word, words: [word], vector };
  });
  const thumbnails = times.map((time) => ({ time, jpeg }));
  for (const { id, paths, media } of library.assets.all()) {
    if (!paths[0]!.includes('interview')) continue;
    for (const channel of ['speech', 'picture'] as const) {
      const analysis = library.analyses.begin(id, channel, 'benchmark');
      const found = channel === 'speech' ? { evidence } : { evidence: [], thumbnails };
      library.analyses.append(analysis.id, { reached: media.duration, ...found });
      library.analyses.complete(analysis);
    }
  }
}

async function launchUntilUsable(): Promise<[RunningWindow, seconds: number]> {
  let running: RunningWindow;
  const seconds = await secondsTaken(async () => {
    running = await launch();
    await running.page.waitForFunction(() => document.querySelector('.card'));
  });
  return [running!, seconds];
}

/** Starts to watch the page. The function returned gives the longest entry since, in milliseconds, or 0. */
async function watchLongest(page: Page, type: 'longtask' | 'event'): Promise<() => Promise<number>> {
  const durations = await page.evaluateHandle((observed) => {
    const seen = [0];
    const options = { type: observed, durationThreshold: 16 };
    new PerformanceObserver((list) =>
      seen.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe(options);
    return seen;
  }, type);
  return async () => Math.max(...(await durations.jsonValue()));
}

/** Milliseconds from the search box changing to the first frame with cards, by the page's own clock. */
async function timeSearch(page: Page, query: string): Promise<number> {
  const { search, results } = panelsOf(page);
  await search.fill('');
  await results.getByRole('listbox', { name: 'Files' }).waitFor();
  const timing = await page.evaluateHandle(
    (cards) => ({
      taken: (async () => {
        await new Promise((resolve) => addEventListener('input', resolve, { once: true, capture: true }));
        const began = performance.now();
        while (!document.querySelector(cards)) await new Promise(requestAnimationFrame);
        return performance.now() - began;
      })(),
    }),
    MATCHES,
  );
  await search.fill(query);
  await page.waitForFunction((cards) => document.querySelector(cards), MATCHES);
  const milliseconds = await timing.evaluate(({ taken }) => taken);
  await page.locator('.search-box .spinner').waitFor({ state: 'detached' });
  return milliseconds;
}

async function* searching(page: Page): AsyncGenerator<Figure> {
  await timeSearch(page, 'a green circle');
  const times: number[] = [];
  for (const query of ['a red circle', 'a blue square', 'colour bars test pattern'])
    times.push(await timeSearch(page, query));
  yield { name: 'From a query to its results on screen', value: median(times), unit: 'ms' };
  yield { name: `The same, with ${RESULTS} results`, value: await timeSearch(page, '"ferry"'), unit: 'ms' };
}

async function* scrolling(page: Page): AsyncGenerator<Figure> {
  const { results } = panelsOf(page);
  await results.getByRole('heading', { name: `${RESULTS} matches` }).waitFor();
  const longestTask = await watchLongest(page, 'longtask');
  const seconds = await secondsTaken(() =>
    results.getByRole('listbox').evaluate(async (grid, frames) => {
      for (let frame = 1; frame <= frames; frame++) {
        grid.scrollTop = (grid.scrollHeight * frame) / frames;
        await new Promise(requestAnimationFrame);
      }
    }, SCROLLED_FRAMES),
  );
  const name = `Scroll through ${RESULTS} results`;
  yield { name, value: SCROLLED_FRAMES / seconds, unit: 'frames a second' };
  yield {
    name: `${name}: longest task over 50 ms`,
    value: await longestTask(),
    unit: 'ms',
    target: 'none (0)',
  };
}

async function* typingAndPlaying(page: Page): AsyncGenerator<Figure> {
  const ui = panelsOf(page);
  await ui.search.fill('');
  const slowestKey = await watchLongest(page, 'event');
  await ui.search.pressSequentially(TYPED, { delay: 100 });
  yield {
    name: 'Slowest key to its frame, while indexing',
    value: await slowestKey(),
    unit: 'ms',
    target: 'under 100',
  };

  await ui.search.fill('');
  await ui.button('Filters').click();
  await page.getByLabel('Part of the name').fill('played');
  await ui.press('Escape');
  await ui.cards.filter({ hasText: 'played.mp4' }).click();
  await ui.button('Pause').waitFor();
  const shown = await page.locator('video').evaluate(async (video: HTMLVideoElement, seconds) => {
    const frame = () => new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    const count = () => {
      const { totalVideoFrames, droppedVideoFrames } = video.getVideoPlaybackQuality();
      return totalVideoFrames - droppedVideoFrames;
    };
    for (let settling = 0; settling < 10; settling++) await frame();
    const [before, began] = [count(), performance.now()];
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return (1000 * (count() - before)) / (performance.now() - began);
  }, PLAYED_SECONDS);
  yield {
    name: 'Play 720p at 25 frames a second, while indexing',
    value: shown,
    unit: 'frames a second',
    target: '25',
  };
}

const benchmark: Benchmark = async function* (scratch) {
  if (electron.problem !== undefined) return console.log(`  Skipped: ${electron.problem}`);
  await fillLibrary(scratch);

  const launches: number[] = [];
  let running: RunningWindow | undefined;
  try {
    // The first fills Chromium's caches, as a first run does.
    for (let run = 0; run < 4; run++) {
      await running?.close();
      let seconds;
      [running, seconds] = await launchUntilUsable();
      if (run > 0) launches.push(seconds);
    }
    yield {
      name: 'From launch to the library’s files on screen',
      value: median(launches),
      unit: 's',
      target: 'under 1.5',
    };

    const { page } = running!;
    yield* searching(page);
    yield* scrolling(page);
    await panelsOf(page).button('Resume indexing').click();
    await panelsOf(page).indexing.getByText('Indexing picture').waitFor();
    yield* typingAndPlaying(page);
  } finally {
    await running?.close();
  }
};

export default benchmark;
