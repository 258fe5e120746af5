import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { changeSettings, readSettings } from '../../../main/base/settings.ts';
import { pictureStage } from '../../../main/indexing/picture-stage.ts';
import type { Library } from '../../../main/library/library.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { rushes } from '../../support/command-line.ts';
import { film, fixture, libraryIn, put, subRip } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const only = ['picture' as const, 'speech' as const];
const CORRECTED = 'Siobhán planted seven apple trees in the garden.';
/** Only ever a setting: nothing here asks a language model. */
const SERVER = { kind: 'server', url: 'http://server.invalid' };
const NAMES = ['day 1/red.mp4', 'garden.opus'];

/** The assistant's machine, whose drive is unplugged once it has been indexed and saved. */
const root = scratch();
const [shoot, unplugged] = [join(root, 'Shoot'), join(root, 'unplugged')];
const [shared, backup] = [join(root, 'shoot.rushes'), join(root, 'backup.rushes')];
const assistant = new Workspace(join(root, 'library'));
afterAll(() => assistant[Symbol.dispose]());

beforeAll(async () => {
  const call = (name: Parameters<typeof dispatch>[0], input: object) =>
    dispatch(name, input, assistant, unwatchedJob);
  const [red, garden] = NAMES.map((name) => join(shoot, name)) as [string, string];
  film(red, 'red', 2);
  put(red.replace('.mp4', '.srt'), subRip([0, 2, 'A line from a subtitle file.']));
  cpSync(fixture('garden.opus'), garden);
  const other = film(join(root, 'Private/secret.mp4'), 'blue');
  await call('add', { paths: [shoot, dirname(other)], only, speechModel: 'tiny' });
  const { library } = assistant;
  const line = library.evidence.of(library.assets.named(garden).id, 'speech')[0]!.id;
  await call('correctTranscript', { file: garden, line, text: CORRECTED });
  library.speakers.nameLine(library.assets.named(garden).id, { id: 0, start: 1, end: 2 }, 'Ann');
  await call('createCut', {
    name: 'Confidential',
    clips: [{ file: red, start: 0.5, end: 1.5, note: 'Wide' }],
  });
  await call('saveAnalysis', { folder: shoot, output: shared });
  changeSettings({
    speechModel: 'tiny',
    modelsFolder: join(root, 'no such folder'),
    languageModel: { ...SERVER, consentTo: SERVER.url, hasKey: true },
  });
  await call('backUp', { output: backup });
  changeSettings({ speechModel: null, modelsFolder: null, languageModel: null });
  renameSync(shoot, unplugged);
});

afterEach(() => {
  vi.restoreAllMocks();
  changeSettings({ speechModel: null, languageModel: null });
});

/** An editor's machine, with the drive mounted elsewhere unless it is `away`. */
function editor(drive: 'mounted' | 'away' = 'mounted') {
  const opened = libraryIn(scratch());
  const at = join(opened.footage, 'Shoot');
  if (drive === 'mounted') cpSync(unplugged, at, { recursive: true });
  const opening = vi.spyOn(ModelPool.prototype, 'open');
  return {
    ...opened,
    at,
    /** Finishes indexing, and returns the models that it took. */
    finish: async () => {
      opening.mockClear();
      expect(await opened.call('add', { only })).toMatchObject({ failures: [] });
      return [...new Set(opening.mock.calls.map(([name]) => name))];
    },
    said: async (name: string) =>
      (await opened.call('transcript', { file: join(at, name) })).lines.map(
        ({ speaker, text }) => `${speaker}: ${text}`,
      ),
  };
}

const findingsIn = (library: Library, folder: string) =>
  NAMES.flatMap((name) => library.analyses.of(library.assets.named(join(folder, name)).id))
    .map(({ id }) => library.copies.findings(id))
    .map(({ evidence, thumbnails }) => ({ thumbnails, rows: evidence.map((row) => ({ ...row, id: 0 })) }));

describe('a shared analysis', () => {
  it('attaches beside its file by content, with another recogniser set, and needs no listening or looking', async () => {
    const { footage, at, call, library, finish, said } = editor();
    const file = put(join(footage, 'shoot.rushes'), readFileSync(shared));
    changeSettings({ speechModel: 'small' });
    const merged = await call('mergeAnalysis', { file });
    expect(merged).toMatchObject({ folder: at, assets: 2, offline: 0, corrections: 1 });
    expect(merged.stages.slice(0, 4)).toMatchObject([{ copied: 1 }, { toDo: 1 }, { copied: 2 }, { toDo: 1 }]);
    expect(findingsIn(library, at)).toEqual(findingsIn(assistant.library, shoot));
    // The correction is worked into the transcript once more, as it would be on the machine that made it.
    expect(await finish()).toEqual(['sentence']);
    expect(await said('garden.opus')).toEqual([`Ann: ${CORRECTED}`]);

    const again = await call('mergeAnalysis', { file });
    expect([again.corrections, again.stages.filter(({ copied }) => copied)]).toEqual([0, []]);
  });

  it('is searched without the drive, and relinked when that comes', async () => {
    const { at, call } = editor('away');
    expect(await call('mergeAnalysis', { file: shared })).toMatchObject({ folder: shoot, offline: 2 });
    const found = async () => (await call('search', { query: '"subtitle file"' })).moments;
    expect(await found()).toMatchObject([{ file: join(shoot, NAMES[0]!), online: false }]);
    cpSync(unplugged, at, { recursive: true });
    expect(await call('relink', { to: at })).toEqual({ relinked: 2, stillOffline: 0 });
    expect(await found()).toMatchObject([{ file: join(at, NAMES[0]!), online: true }]);
    await call('mergeAnalysis', { file: shared });
    expect((await call('status', {})).sources).toMatchObject([{ path: at }]);
  });

  it('does not attach to another file of the same name and size, and finds one that was renamed', async () => {
    const { at, call, library, said } = editor();
    const red = join(at, NAMES[0]!);
    put(red, Buffer.from(readFileSync(red, 'latin1').replace('Lavf', 'Lavg'), 'latin1'));
    renameSync(join(at, 'garden.opus'), join(at, 'renamed.opus'));
    expect(await call('mergeAnalysis', { file: shared, at })).toMatchObject({ assets: 2, offline: 1 });
    expect(library.analyses.of(library.assets.named(red).id)).toEqual([]);
    expect(await said('renamed.opus')).toEqual([`Ann: ${CORRECTED}`]);
  });

  it("leaves out another model's vectors and keeps the editor's own correction and name, while indexing runs", async () => {
    const { at, call, library, look, finish, said } = editor();
    await look(at);
    const mine = { start: 0, end: 9, text: 'Mine.', words: [{ start: 0, end: 9, text: ' Mine.' }] };
    const { id } = library.assets.named(join(at, 'garden.opus'));
    library.transcripts.correct(id, mine);
    library.speakers.nameLine(id, { id: 0, start: 1, end: 2 }, 'Bo');
    const version = vi
      .spyOn(pictureStage, 'versionFor')
      .mockImplementation(({ media }) => media.video && 'another model');
    // Indexing that would hold the library for ever, unless it is told to give way.
    const analysing = vi.spyOn(pictureStage, 'analyse').mockImplementation(async function* (_, __, { job }) {
      await sleep(1e9, undefined, job);
      yield { reached: 0, evidence: [] };
    });
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const indexing = call('add', { only: ['picture'] }, { ...unwatchedJob, signal: stop.signal });
    await expect.poll(() => analysing, { timeout: 60_000 }).toHaveBeenCalled();

    const { stages, corrections } = await call('mergeAnalysis', { file: shared });
    stop.abort();
    await expect(indexing).rejects.toThrow(/abort/);
    expect([corrections, stages[0], stages[2]]).toMatchObject([0, { copied: 0, toDo: 1 }, { copied: 2 }]);
    version.mockReturnValue(undefined);
    expect([await finish(), await said('garden.opus')]).toEqual([['sentence'], ['Bo: Mine.']]);
  });

  it('saved from above its folders, brings only those into the library', async () => {
    const { call, library } = editor('away');
    const output = join(scratch(), 'all.rushes');
    await dispatch('saveAnalysis', { folder: root, output }, assistant, unwatchedJob);
    expect(await call('mergeAnalysis', { file: output })).toMatchObject({ assets: 3, offline: 2 });
    expect(library.assets.sources()).toEqual([join(root, 'Private'), shoot]);
  });

  it('holds nothing of other folders or of cut lists', () => {
    const holds = (path: string) =>
      ['secret.mp4', 'Confidential'].map((text) => gunzipSync(readFileSync(path)).includes(text));
    expect([holds(shared), holds(backup)]).toEqual([
      [false, false],
      [true, true],
    ]);
  });
});

describe('a backup', () => {
  it('gives a new machine the footage, its analysis, cut lists, corrections and settings', async () => {
    const { footage, folder, call, library, look } = editor('away');
    // Other footage has taken the first numbers here.
    await look(film(join(footage, 'green.mp4'), 'green'));
    const { status, stdout } = rushes('restore', backup, '--library', folder);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/corrections: 1.*cut lists: 1.*speechModel, languageModel\.$/ms),
    ]);
    expect(readSettings()).toEqual({ speechModel: 'tiny', languageModel: SERVER });
    expect(findingsIn(library, shoot)).toEqual(findingsIn(assistant.library, shoot));
    expect(await call('getCut', { id: 1 })).toMatchObject({
      name: 'Confidential',
      clips: [{ file: join(shoot, NAMES[0]!), start: 0.5, end: 1.5, note: 'Wide' }],
    });
    expect(library.assets.sources()).toHaveLength(3);
    expect(await call('restore', { file: backup })).toMatchObject({
      corrections: 0,
      records: [],
      settings: [],
    });
  });
});

describe('the file', () => {
  const flipped = (bytes: Buffer, at: number) => bytes.map((byte, n) => (n === at ? ~byte : byte));
  const edited = (bytes: Buffer, sql: string) => {
    const path = put(join(scratch(), 'edited.sqlite'), gunzipSync(bytes));
    new Database(path).exec(sql).close();
    return gzipSync(readFileSync(path));
  };

  it.each<[string, (bytes: Buffer) => Uint8Array | string, RegExp]>([
    ['empty', () => '', /it is empty/],
    ['cut short', (bytes) => bytes.subarray(0, -100), /cut short/],
    ['changed in one byte', (bytes) => flipped(bytes, bytes.length >> 1), /damaged/],
    ['text', () => 'A shopping list', /not a file that Rushes saved/],
    ["another program's gzip", () => gzipSync('A shopping list'), /not a file that Rushes saved/],
    ['from a newer version', (bytes) => edited(bytes, 'PRAGMA user_version = 999'), /newer Rushes/],
    [
      'wrong about its footage',
      (bytes) => edited(bytes, "UPDATE assets SET media = json_set(media, '$.origin', 'x')"),
      /origin.*expected number/,
    ],
    ['a backup', () => readFileSync(backup), /Restore it instead/],
  ])('is refused if it is %s, and changes nothing', async (_, change, reason) => {
    const { folder, call, library } = libraryIn(scratch());
    const file = put(join(scratch(), 'a.rushes'), change(readFileSync(shared)));
    const before = library.revision();
    await expect(call('mergeAnalysis', { file })).rejects.toThrow(reason);
    expect([library.revision(), existsSync(join(folder, 'archive-in-progress'))]).toEqual([before, false]);
  });

  it('replaces no other file, an earlier one only on request, and is never left half written', async () => {
    const { call } = libraryIn(scratch());
    const folder = scratch();
    const [output, footage] = [put(join(folder, 'a.rushes'), 'old'), put(join(folder, 'a.mov'))];
    await expect(call('backUp', { output: footage, replace: true })).rejects.toThrow(/must end in \.rushes/);
    await expect(call('backUp', { output })).rejects.toThrow(/exists/);
    const stop = new AbortController();
    const job = {
      signal: stop.signal,
      report: ({ unit }: { unit: string }) => unit === 'bytes' && stop.abort(),
    };
    await expect(call('backUp', { output, replace: true }, job)).rejects.toThrow(/abort/);
    expect([readdirSync(folder), readFileSync(output, 'utf8')]).toEqual([['a.mov', 'a.rushes'], 'old']);
    const { bytes } = await call('backUp', { output, replace: true });
    expect(readFileSync(output)).toHaveLength(bytes);
  });
});
