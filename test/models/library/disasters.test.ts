import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import type { Channel } from '../../../main/base/evidence.ts';
import { cacheFolder } from '../../../main/base/folders.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { bytesIn } from '../../../main/base/disk-use.ts';
import { footageOf } from '../../../main/indexing/plan.ts';
import { voicesStage } from '../../../main/indexing/voices-stage.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { secondsTaken } from '../../bench/benchmark.ts';
import { CLI_PATH, rushesJson } from '../../support/command-line.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { film, fixture, libraryIn, put, subRip } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const KILLS = 20;
const scratch = scratchFolders();
const footage = join(scratch(), 'footage');
const adding = (library: string) => ['add', footage, '--speech-model', 'tiny', '--library', library];

/** All that indexing left in a library, without the ids that depend on the order of work. */
function contentsOf(library: string) {
  const db = new Database(join(library, 'library.sqlite'));
  const rowsOf = (table: string, columns: string) =>
    db
      .prepare(
        `SELECT fingerprint, channel, version, complete, failure, ${columns}
         FROM assets JOIN analyses ON asset_id = assets.id LEFT JOIN ${table} ON analysis_id = analyses.id
         ORDER BY fingerprint, channel, ${columns}`,
      )
      .all();
  const contents = {
    integrity: db.pragma('integrity_check', { simple: true }),
    orphans: db.pragma('foreign_key_check'),
    evidence: rowsOf('evidence', 'start, "end", text, words, hex(vector)'),
    thumbnails: rowsOf('thumbnails', 'time, hex(jpeg)'),
    searchable: db.prepare('SELECT count(*) FROM evidence_terms').pluck().get(),
  };
  db.close();
  return contents;
}

let clean: ReturnType<typeof contentsOf>;
let cleanSeconds: number;

beforeAll(async () => {
  mkdirSync(footage);
  // Long enough for two chunks of every stage, with something to see and to hear in each.
  ffmpeg(
    ...['-i', fixture('harbour.opus'), '-i', fixture('garden.opus')],
    '-filter_complex',
    "color=red:s=64x36:r=1:d=340,hue=h='70*floor(t/90)';[0]apad=whole_dur=330[a];[a][1]concat=v=0:a=1,aresample=16000",
    ...['-g', 1, '-c:a', 'flac', join(footage, 'long.mkv')],
  );
  film(join(footage, 'short.mp4'), 'blue', 2);
  put(join(footage, 'short.srt'), subRip([0, 2, 'A line from a subtitle file.']));
  // A first run may have models to download and build, which would put every kill after the end.
  for (cleanSeconds = Infinity; cleanSeconds === Infinity;) {
    const [library, cached] = [scratch(), bytesIn(cacheFolder())];
    const seconds = await secondsTaken(() => rushesJson(...adding(library)));
    if (clean || bytesIn(cacheFolder()) === cached) cleanSeconds = seconds;
    clean = contentsOf(library);
  }
});

function expectAsClean(library: string, channel: Channel): void {
  const inChannel = (rows: unknown[]) =>
    rows.filter((row) => (row as { channel: string }).channel === channel);
  expect(contentsOf(library)).toMatchObject({
    integrity: 'ok',
    orphans: [],
    evidence: inChannel(clean.evidence),
    thumbnails: inChannel(clean.thumbnails),
  });
}

it('has found words and pictures in a clean run', () => {
  expect(clean).toMatchObject({ integrity: 'ok', orphans: [] });
  expect(JSON.stringify(clean.evidence)).toMatch(/fishing boats.*apple trees/);
  expect(clean.thumbnails.length).toBeGreaterThan(4);
});

it('tells the same voices when it resumes between two of them', async () => {
  const { library, call } = libraryIn(scratch());
  await call('add', { paths: [footage], only: ['speech'], speechModel: 'tiny' });
  const long = footageOf(library.assets.named(join(footage, 'long.mkv')), join(footage, 'long.mkv'));
  using models = new ModelPool();
  const findingsFrom = (from: number) =>
    Array.fromAsync(voicesStage(library).analyse(long, from, { models, job: unwatchedJob }));
  const [first, ...rest] = await findingsFrom(0);
  expect(rest[0]!.evidence).not.toEqual([]);
  expect(await findingsFrom(first!.reached)).toEqual(rest);
});

it(`ends with the evidence of a clean run after being killed at ${KILLS} random points`, async () => {
  const shares = await fc.sample(fc.noBias(fc.integer({ min: 5, max: 60 })), {
    seed: 5,
    numRuns: 50 * KILLS,
  });
  let library = scratch();
  for (let kills = 0; kills < KILLS;) {
    const timeout = Math.round(10 * cleanSeconds * shares.pop()!);
    const child = spawn(process.execPath, [CLI_PATH, ...adding(library)], {
      stdio: 'ignore',
      timeout,
      killSignal: 'SIGKILL',
    });
    const [status] = (await once(child, 'exit')) as [number | null];
    if (status === null && ++kills < KILLS) continue;
    if (status === null) rushesJson(...adding(library));
    expect([status ?? 0, contentsOf(library)]).toEqual([0, clean]);
    library = scratch();
  }
});

it.skipIf(process.platform === 'win32')(
  'stops with a clear error when the library cannot grow, and loses nothing',
  async () => {
    const { folder, call, look } = libraryIn(scratch());
    await look(footage);
    // Writes go to the log, so the room left is what the log may grow by.
    const kilobytes = statSync(join(folder, 'library.sqlite-wal')).size / 1024 + 200;
    const limited = [
      '-c',
      `ulimit -f ${Math.ceil(kilobytes)} && exec "$@"`,
      'bash',
      process.execPath,
      CLI_PATH,
      ...adding(folder),
      '--only=picture',
    ];
    const { status, stderr } = spawnSync('bash', limited, { encoding: 'utf8' });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/Indexing .*(disk is full|disk is connected and has room)/s),
    ]);
    await call('add', { only: ['picture'] });
    expectAsClean(folder, 'picture');
  },
);

it.each(['picture', 'speech'] as const)(
  'keeps what it has when the drive goes while %s is indexed',
  async (channel) => {
    const { call, folder, library } = libraryIn(scratch());
    let isAway = false;
    const result = await call(
      'add',
      { paths: [footage], only: [channel], speechModel: 'tiny' },
      {
        ...unwatchedJob,
        report({ task, item }) {
          if (isAway || task !== `Indexing ${channel}` || !item?.endsWith('long.mkv')) return;
          if (
            !library.analyses.all().some((analysis) => analysis.channel === channel && analysis.reached > 100)
          )
            return;
          renameSync(footage, `${footage} away`);
          isAway = true;
        },
      },
    );
    renameSync(`${footage} away`, footage);
    expect(result.failures).toContainEqual(
      expect.objectContaining({
        path: join(footage, 'long.mkv'),
        reason: expect.stringMatching(/went offline/),
      }),
    );
    expect(await call('add', { only: [channel], speechModel: 'tiny' })).toMatchObject({ failures: [] });
    expectAsClean(folder, channel);
  },
);
