import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { renameSync, rmSync } from 'node:fs';
import { constants, getPriority } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { type Progress, unwatchedJob } from '../../../main/base/job.ts';
import { pictureStage } from '../../../main/indexing/picture-stage.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { CLI_PATH, rushes, rushesJson } from '../../support/command-line.ts';
import { film, libraryIn, put, subRip } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const only = ['picture' as const];
const PATIENTLY = { timeout: 120_000, interval: 100 };
const COLOURS = ['red', 'green', 'blue', 'yellow', 'white', 'orange'];

afterEach(() => void vi.restoreAllMocks());

const watching = (report: (progress: Progress) => void) => ({ ...unwatchedJob, report });

it('does cheap stages first, does nothing twice, and relinks a moved folder with no model', async () => {
  const { footage, call, library } = libraryIn(scratch());
  for (const colour of ['red', 'blue']) {
    film(join(footage, `${colour}.mp4`), colour);
    put(join(footage, `${colour}.srt`), subRip([0, 1, `It is ${colour}.`]));
  }
  const tasks: string[] = [];
  const first = await call(
    'add',
    { paths: [footage], only: ['speech', 'picture'] },
    watching(({ task }) => tasks.push(task)),
  );
  expect(first).toMatchObject({ assets: 2, indexed: 2, failures: [] });
  expect(tasks.filter((task, n) => task.startsWith('Indexing') && task !== tasks[n - 1])).toEqual([
    'Indexing picture',
    'Indexing speech',
  ]);

  const opening = vi.spyOn(ModelPool.prototype, 'open');
  const moved = `${footage} moved`;
  renameSync(footage, moved);
  expect((await call('search', { query: '"it is blue"' })).moments).toMatchObject([{ online: false }]);
  expect(library.evidence.thumbnail(library.assets.named(join(footage, 'blue.mp4')).id, 0)).toBeDefined();
  expect(await call('add', { paths: [moved], only: ['speech', 'picture'] })).toMatchObject({
    assets: 2,
    indexed: 0,
  });
  expect(opening).not.toHaveBeenCalled();
  expect((await call('status', {})).sources).toMatchObject([{ path: moved, files: 2 }]);
  expect((await call('search', { query: '"it is blue"' })).moments).toMatchObject([
    { file: join(moved, 'blue.mp4'), online: true },
  ]);

  vi.spyOn(pictureStage, 'versionFor').mockReturnValue('another model');
  await call('add', { only: ['speech', 'picture'] });
  expect(new Set(opening.mock.calls.map(([name]) => name))).toEqual(new Set(['picture']));
});

it('is paused, reordered and resumed by another process', async () => {
  const { footage, folder, call } = libraryIn(scratch());
  const files = COLOURS.map((colour) => film(join(footage, `${colour}.mp4`), colour));
  rushesJson('pause', '--library', folder);
  const reports: Progress[] = [];
  const adding = call(
    'add',
    { paths: [footage], only },
    watching((progress) => reports.push(progress)),
  );
  await expect.poll(() => reports.at(-1)?.task, PATIENTLY).toMatch(/paused/);
  expect((await call('status', {})).channels[0]).toMatchObject({
    channel: 'picture',
    done: 0,
    total: files.length,
  });

  rushesJson('first', join(footage, 'yellow.mp4'), '--library', folder);
  rushesJson('resume', '--library', folder);
  expect(await adding).toMatchObject({ indexed: files.length });
  expect(basename(reports.find(({ task }) => task === 'Indexing picture')!.item!)).toBe('yellow.mp4');
  expect((await call('status', {})).channels[0]).toMatchObject({ done: files.length, total: files.length });
});

it('stops within a file when paused, and takes it up where it stopped', async () => {
  const { footage, call, library } = libraryIn(scratch());
  film(join(footage, 'long.mp4'), 'red', 1000);
  const analysing = vi.spyOn(pictureStage, 'analyse');
  let [task, hasPaused] = ['', false];
  const adding = call(
    'add',
    { paths: [footage], only },
    watching((progress) => {
      task = progress.task;
      if (task !== 'Indexing picture' || progress.done === 0 || hasPaused) return;
      hasPaused = true;
      library.queue.set('paused', true);
    }),
  );
  await expect.poll(() => task, PATIENTLY).toMatch(/paused/);
  const { reached } = library.analyses.all()[0]!;
  await sleep(500);
  expect(library.analyses.all()).toMatchObject([{ reached, complete: 0 }]);
  library.queue.note('picture', 'pace', 10);
  expect((await call('status', {})).channels[0]).toMatchObject({ secondsLeft: (1000 - reached) / 10 });
  await call('resume', {});
  await adding;
  expect(analysing.mock.calls.map(([, from]) => from)).toEqual([0, reached]);
});

it.each([
  ['ffmpeg', 'image2pipe', 'ffmpeg was stopped by SIGKILL.'],
  ['a model', 'model-host', "The model's process"],
])('loses one file when %s crashes, names it, and does it when asked to retry', async (_, mark, reason) => {
  const { footage, folder, call } = libraryIn(scratch());
  const files = ['red', 'blue'].map((colour) => film(join(footage, `${colour}.mp4`), colour));
  // Node announces each process that this one starts.
  const killTheFirst = (message: unknown) => {
    const child = (message as { process: ChildProcess }).process;
    child.once('spawn', () => {
      if (!child.spawnargs.join().includes(mark) || !unsubscribe('child_process', killTheFirst)) return;
      // A model's process starts ahead of its work, and costs nothing if it dies before that.
      if (child.connected) vi.spyOn(child, 'send').mockImplementation(() => child.kill('SIGKILL'));
      else child.kill('SIGKILL');
    });
  };
  subscribe('child_process', killTheFirst);
  const result = await call('add', { paths: [footage], only });
  expect(result).toMatchObject({
    indexed: 1,
    failures: [{ path: expect.toBeOneOf(files), channel: 'picture' }],
    hasFailed: false,
  });
  expect(rushes('status', '--library', folder).stdout).toContain(
    `${result.failures[0]!.path} (picture): ${reason}`,
  );

  expect(await call('retry', { paths: [footage] })).toEqual({ retried: 1 });
  expect(await call('add', { only })).toMatchObject({ indexed: 1, failures: [] });
});

it('indexes at the lowest priority in gentle mode', async () => {
  const { footage, folder, call } = libraryIn(scratch());
  await call('gentle', { on: true });
  const file = film(join(footage, 'red.mp4'));
  const child = spawn(process.execPath, [CLI_PATH, 'add', file, '--only', 'picture', '--library', folder]);
  onTestFinished(() => void child.kill());
  await expect.poll(() => getPriority(child.pid), PATIENTLY).toBe(constants.priority.PRIORITY_LOW);
});

it('watches folders as files arrive and drives come back, beside another process that adds', async () => {
  const { footage, folder, call, library } = libraryIn(scratch());
  film(join(footage, 'red.mp4'), 'red');
  await call('addSources', { paths: [footage] });
  const stop = new AbortController();
  const watch = call('watch', {}, { ...unwatchedJob, signal: stop.signal });
  onTestFinished(() => stop.abort());
  const finished = () => library.analyses.serving('picture').filter(({ complete }) => complete).length;
  await expect.poll(finished, PATIENTLY).toBe(1);

  film(join(footage, 'new/deep/blue.mp4'), 'blue');
  await expect.poll(finished, PATIENTLY).toBe(2);

  renameSync(footage, `${footage} away`);
  await sleep(1200);
  film(join(`${footage} away`, 'green.mp4'), 'green');
  renameSync(`${footage} away`, footage);
  const elsewhere = film(join(scratch(), 'white.mp4'), 'white');
  const { stdout } = await promisify(execFile)(process.execPath, [
    CLI_PATH,
    'add',
    elsewhere,
    '--only',
    'picture',
    '--library',
    folder,
  ]);
  expect(stdout).toMatch(/^1 file/);
  await expect.poll(finished, PATIENTLY).toBe(4);

  rmSync(join(footage, 'red.mp4'));
  stop.abort();
  await watch;
  expect(await call('status', {})).toMatchObject({ assets: 4, problems: [] });
});
