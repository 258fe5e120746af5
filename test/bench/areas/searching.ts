import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandName, InputOf } from '../../../main/api/commands.ts';
import { unwrap } from '../../../main/base/errors.ts';
import { defaultLibraryFolder } from '../../../main/base/folders.ts';
import { openLibrary } from '../../../main/library/library.ts';
import type { Bridge } from '../../../preload/bridge.ts';
import { rushesJson } from '../../support/command-line.ts';
import { electron, launch, type RunningWindow } from '../../window/support/launch.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { H264, handHeld, repeated } from '../footage.ts';
import { addFiles, realEvidence } from '../large-library.ts';
import { megabytesOf } from '../memory.ts';

const SETTLED = { milliseconds: 2500, kilobytes: 20_000 };
const FIRST_QUERIES = {
  picture: 'three friends sitting round a fire in the evening',
  sound: 'the sound of a bell',
  question: 'how do I save the file?',
};
/** None is asked twice, since it would find its passages in memory. */
const QUERIES = [
  'dog',
  'colour bars',
  'a fractal in many colours',
  'two children playing on the beach at sunset',
  'a woman in a yellow coat walks along the harbour wall',
  'the sound of a siren',
  'an alarm beeping',
  'a test pattern while a siren wails',
  '"first time"',
  'the government announced a new plan for the city',
  'how do I change the colour of the text?',
  'what did they say about the flood?',
  'why did the company leave the country?',
  'a sign that says station',
  'interview about the war',
  'Marta Okafor',
  'mountains in the snow',
  'someone explains how the engine works',
  'close-up of hands typing on a keyboard',
  'music',
  'bridge',
  'traffic lights',
  'a crowd seen from above',
  'an old man repairs a bicycle in his workshop',
  'clouds drift over a field of wheat early in the morning',
  'the sound of rain',
  'a phone ringing',
  'a busy market while music plays',
  '"in the end"',
  'the team won the last game of the season',
  'how do I make the window larger?',
  'who paid for the new school?',
  'when was the church built?',
  'a screen that says warning',
  'talk about the price of land',
  'Daniel Reyes',
  'boats in Lisbon',
  'she describes her first day at work',
  'wide shot of a city at night',
  'laughter',
];

const TYPED_FIRST = ['a train leaves the old station'];
const TYPED = ['it is a close-up of a cat', 'so we went to the shop', '"one of the"'];

/** What the search box holds after each letter. */
const keystrokesOf = (queries: string[]) =>
  queries.flatMap((typed) => [...typed.matchAll(/\w/g)].map(({ index }) => typed.slice(0, index + 1)));

/** Through the page, the main process and the utility process, as a query that is typed goes. */
async function call<Name extends CommandName>(
  { page }: RunningWindow,
  name: Name,
  input: InputOf<Name>,
): Promise<void> {
  const outcome = await page.evaluate(
    async ([command, given]) => {
      const { rushes } = globalThis as unknown as { rushes: Bridge };
      const answer = await rushes.command(crypto.randomUUID(), command, given);
      return answer.ok ? { ...answer, value: undefined } : answer;
    },
    [name, input] as [string, unknown],
  );
  unwrap(outcome);
}

const search = (running: RunningWindow, query: string, quick: boolean) =>
  call(running, 'search', { query, quick, limit: 5000 });

/** The 95th percentile, in milliseconds. */
async function latency(running: RunningWindow, quick: boolean, queries = QUERIES): Promise<number> {
  const times: number[] = [];
  for (const query of queries) times.push(await secondsTaken(() => search(running, query, quick)));
  return 1000 * times.sort((a, b) => a - b)[Math.floor(0.95 * times.length) - 1]!;
}

async function latencyWhileIndexing(running: RunningWindow, footage: string): Promise<number> {
  await call(running, 'addSources', { paths: [footage] });
  await sleep(8000);
  const milliseconds = await latency(running, true);
  await call(running, 'remove', { paths: [footage] });
  return milliseconds;
}

const largestProcess = ({ app }: RunningWindow) =>
  app.evaluate((main) =>
    main.app.getAppMetrics().reduce((a, b) => (b.memory.workingSetSize > a.memory.workingSetSize ? b : a)),
  );

/** Waits until the process that searches has stopped growing. */
async function settled(running: RunningWindow): Promise<void> {
  for (let before = 0; ; await sleep(SETTLED.milliseconds)) {
    const now = (await largestProcess(running)).memory.workingSetSize;
    if (now < before + SETTLED.kilobytes) return;
    before = now;
  }
}

async function launchAndSearch(name: string): Promise<[RunningWindow, Figure]> {
  const began = performance.now();
  const running = await launch();
  await search(running, FIRST_QUERIES.picture, true);
  return [running, { name, value: (performance.now() - began) / 1000, unit: 's', target: 'under 3' }];
}

async function* measure(size: string, quickTarget: number, footage?: string): AsyncGenerator<Figure> {
  // Only the second launch is sure to find its files in the system's cache.
  const [earlier, firstLaunch] = await launchAndSearch(`${size}: from launch to the first results`);
  await earlier.close();
  yield firstLaunch;
  const [running, secondLaunch] = await launchAndSearch('  at a second launch');
  try {
    yield secondLaunch;
    for (const query of [FIRST_QUERIES.sound, FIRST_QUERIES.question]) await search(running, query, false);
    // Until then the vectors are read from their files.
    yield {
      name: '  key by key just after it, 95th percentile',
      value: await latency(running, true, keystrokesOf(TYPED_FIRST)),
      unit: 'ms',
    };
    await settled(running);
    const quick = await latency(running, true);
    yield {
      name: '  first moments, 95th percentile',
      value: quick,
      unit: 'ms',
      target: `under ${quickTarget}`,
    };
    yield {
      name: '  reranked, 95th percentile',
      value: await latency(running, false),
      unit: 'ms',
      target: quickTarget < 250 ? 'under 400' : undefined,
    };
    yield {
      name: '  key by key, 95th percentile',
      value: await latency(running, true, keystrokesOf(TYPED)),
      unit: 'ms',
      target: `under ${quickTarget}`,
    };
    const { pid } = await largestProcess(running);
    if (process.platform !== 'win32')
      yield {
        name: '  memory of the processes that search',
        value: megabytesOf(pid) / 1000,
        unit: 'GB',
        target: 'under 3',
      };
    if (footage) {
      const busy = await latencyWhileIndexing(running, footage);
      yield {
        name: '  first moments while indexing',
        value: busy / quick,
        unit: '× as long',
        target: '2 or less',
      };
    }
  } finally {
    await running.close();
  }
  yield {
    name: '  from the command line, cold',
    value: await secondsTaken(() => rushesJson('search', FIRST_QUERIES.picture)),
    unit: 's',
    target: 'under 1.5',
  };
}

export default async function* searching(scratch: string): AsyncIterable<Figure> {
  if (electron.problem !== undefined) return console.warn(`Skipped: ${electron.problem}`);
  const real = await realEvidence(scratch);
  const footage = repeated(join(scratch, 'new.mp4'), handHeld(1280, 720, 1), 3, 600, [
    ...H264,
    '-b:v',
    '2M',
    '-g',
    25,
  ]).path;
  const grow = (files: number, seconds: number) => {
    using library = openLibrary(defaultLibraryFolder());
    addFiles(library, real, files, seconds);
  };
  const empty = () => rmSync(defaultLibraryFolder(), { recursive: true, force: true });
  empty();
  grow(30, 1200);
  // Graphs are built and caches made on the first search of a computer, which is not what is timed.
  for (const query of Object.values(FIRST_QUERIES)) rushesJson('search', query);
  yield* measure('10 hours', 100);
  grow(270, 1200);
  yield* measure('100 hours', 100, footage);
  grow(2700, 1200);
  yield* measure('1,000 hours', 250);
  empty();
  grow(100_000, 10);
  yield* measure('100,000 files of 10 s', 250);
  empty();
}
