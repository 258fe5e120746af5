import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { fingerprintOf } from '../../../main/indexing/fingerprint.ts';
import { enqueue, planWork } from '../../../main/indexing/plan.ts';
import type { Library } from '../../../main/library/library.ts';
import { probe } from '../../../main/media/probe.ts';
import { CLI_PATH, rushesJson } from '../../support/command-line.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { type Benchmark, type Figure, secondsTaken } from '../benchmark.ts';
import { megabytesOf } from '../memory.ts';

const FILES = 20_000;
const FILES_A_FOLDER = 200;
const VOICE = resolve(import.meta.dirname, '../../fixtures/library/harbour.opus');

/** Small films that differ in their last bytes, entered in the library as if every stage had finished with them. */
async function fillLibrary(library: Library, footage: string, model: string): Promise<void> {
  ffmpeg('-f', 'lavfi', '-i', 'color=s=32x32:d=1:r=1[out0];anullsrc=d=1[out1]', model);
  const [bytes, media] = [readFileSync(model), await probe(model)];
  for (let n = 0; n < FILES; n++) {
    const folder = join(footage, `card ${Math.floor(n / FILES_A_FOLDER)}`);
    const path = join(folder, `C${n}.MP4`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, Buffer.concat([bytes, Buffer.from(String(n))]));
    const { size, mtimeMs } = statSync(path);
    const assetId = library.assets.create(await fingerprintOf(path, size), media, size);
    library.assets.recordFile({ path, size, modified: mtimeMs, assetId, failure: null });
  }
  library.assets.addSource(footage);
  const plan = planWork(library, {});
  enqueue(library, plan);
  library.atomically(() => plan.tasks.forEach(({ analysis }) => library.analyses.complete(analysis!)));
}

async function* manyFiles(scratch: string): AsyncGenerator<Figure> {
  const [folder, footage] = [join(scratch, 'many'), join(scratch, 'footage')];
  using workspace = new Workspace(folder);
  await fillLibrary(workspace.library, footage, join(scratch, 'model.mp4'));
  const add = (...paths: string[]) => {
    const { assets, indexed } = rushesJson<{ assets: number; indexed: number }>(
      'add',
      ...paths,
      '--library',
      folder,
    );
    if (assets !== FILES || indexed > 0)
      throw new Error(`Found ${assets} files, and indexed ${indexed} again.`);
  };
  const files = `${FILES.toLocaleString('en')} files`;
  yield {
    name: `Rescan ${files}, unchanged, start-up included`,
    value: await secondsTaken(add),
    unit: 's',
    target: 'under 2',
  };
  for (const [name, input] of [
    ['status', {}],
    ['browse', { limit: 100 }],
  ] as const) {
    const seconds = await secondsTaken(() => dispatch(name, input, workspace, unwatchedJob));
    yield { name: `The ${name} command, with ${files}`, value: 1000 * seconds, unit: 'ms' };
  }
  renameSync(footage, `${footage} moved`);
  yield {
    name: `Find ${files} again after a move`,
    value: await secondsTaken(() => add(`${footage} moved`)),
    unit: 's',
  };
}

async function peakMemory(minute: string, minutes: number): Promise<number> {
  const path = minute.replace('.mp4', ` ${minutes}.mp4`);
  ffmpeg('-stream_loop', minutes - 1, '-i', minute, '-c', 'copy', path);
  const child = spawn(
    process.execPath,
    [CLI_PATH, 'add', path, '--speech-model', 'base', '--library', `${path} library`],
    { stdio: 'ignore' },
  );
  let peak = 0;
  using _sampling = setInterval(() => (peak = Math.max(peak, megabytesOf(child.pid!))), 200);
  const [status] = (await once(child, 'exit')) as [number | null];
  if (status !== 0) throw new Error(`Adding ${path} failed.`);
  return peak;
}

async function* longFile(scratch: string): AsyncGenerator<Figure> {
  const minute = join(scratch, 'minute.mp4');
  const picture = "smptebars=s=320x180:r=5:d=60,hue=h='70*floor(t/12)'";
  ffmpeg(
    '-stream_loop',
    3,
    '-i',
    VOICE,
    '-filter_complex',
    `${picture};[0]apad=whole_dur=60`,
    '-g',
    5,
    minute,
  );
  // Building a model's graph takes more memory than running it.
  await peakMemory(minute, 1);
  const [short, long] = [await peakMemory(minute, 10), await peakMemory(minute, 180)];
  yield { name: 'Peak memory, all processes and channels: 10 minutes', value: short, unit: 'MB' };
  yield { name: 'Peak memory, all processes and channels: 3 hours', value: long, unit: 'MB' };
  yield { name: '3 hours against 10 minutes', value: long / short, unit: 'times', target: '1.2 or less' };
}

const benchmark: Benchmark = async function* (scratch) {
  yield* manyFiles(scratch);
  if (process.platform !== 'win32') yield* longFile(scratch);
};

export default benchmark;
