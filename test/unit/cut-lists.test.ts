import {
  copyFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { type CommandName, dispatch, type InputOf } from '../../main/api/commands.ts';
import { Workspace } from '../../main/api/workspace.ts';
import { unwatchedJob } from '../../main/base/job.ts';
import type { CutList } from '../../main/cuts/saved-lists.ts';
import { scan } from '../../main/indexing/scan.ts';
import { probe } from '../../main/media/probe.ts';
import { ratio } from '../../main/time/rational.ts';
import { sourceTimecode } from '../../main/time/timecode.ts';
import { burnInFrames, readBurntIn } from '../support/burnt-in-frames.ts';
import { rushes, rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';

const newFolder = scratchFolders();
const [numbered, twoShots] = [join(newFolder(), 'numbered.mov'), join(newFolder(), 'two-shots.mov')];

beforeAll(() => {
  burnInFrames(numbered, {
    rate: ratio(25),
    frames: 100,
    firstNumber: 0,
    options: ['-timecode', '10:00:00:00'],
  });
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    'testsrc=s=160x90:r=25:d=1.48[a];smptebars=s=160x90:r=25:d=3[b];[a][b]concat',
    twoShots,
  );
});

/** A library that holds one file on a card, and a cut list with two clips of it. */
async function setUp(footage = numbered) {
  const root = newFolder();
  const [card, folder] = [join(root, 'card'), join(root, 'library')];
  const file = join(card, 'a.mov');
  mkdirSync(card);
  copyFileSync(footage, file);
  const workspace = new Workspace(folder);
  onTestFinished(() => workspace[Symbol.dispose]());
  const call = <Name extends CommandName>(name: Name, input: InputOf<Name>) =>
    dispatch(name, input, workspace, unwatchedJob);
  async function rescan() {
    workspace.library.assets.addSource(card);
    await scan(workspace.library, [card], unwatchedJob);
  }
  await rescan();
  const { id, clips } = await call('createCut', {
    name: 'Selects',
    clips: [
      { file, start: 1, end: 2, note: 'first' },
      { file, start: 0, end: 0.4 },
    ],
  });
  const notes = async () => (await call('previewExport', { id, editor: 'premiere' })).warnings;
  return { root, card, file, folder, call, rescan, notes, id, clips };
}

const timesOf = ({ clips }: Pick<CutList, 'clips'>) => clips.map(({ start, end }) => [start, end]);

describe('a cut list', () => {
  it('is saved at every change', async () => {
    const { call, id, clips, folder } = await setUp();
    await call('saveCut', { id, clips: clips.toReversed(), settings: { rate: '50', handles: 1 } });
    await call('appendToCut', { id, clips: [{ ...clips[0]!, start: 3, end: 4 }] });
    await call('saveCut', { id, name: 'Finals' });
    const saved = rushesJson<CutList>('cuts', 'show', 'Finals', '--library', folder);
    expect(timesOf(saved)).toEqual([
      [0, 0.4],
      [1, 2],
      [3, 4],
    ]);
    expect(saved).toMatchObject({ settings: { handles: 1 }, sequence: { rate: ratio(50), width: 256 } });
    await call('deleteCut', { id });
    expect(await call('listCuts', {})).toEqual([]);
    await expect(call('saveCut', { id, name: 'Gone' })).rejects.toThrow(`There is no cut list ${id}.`);
  });

  it('is left as it was by a change that fails', async () => {
    const { call, id, clips } = await setUp();
    await expect(
      call('saveCut', { id, name: 'New', clips: [{ assetId: 99, start: 0, end: 1 }] }),
    ).rejects.toThrow('no footage');
    await expect(call('saveCut', { id, clips: [{ ...clips[0]!, end: 0.5 }] })).rejects.toThrow(
      'clips[0].end',
    );
    await expect(call('appendToCut', { id, clips: [{ ...clips[0]!, start: 9, end: 10 }] })).rejects.toThrow(
      'ends at 4',
    );
    expect(await call('getCut', { id })).toMatchObject({ name: 'Selects', clips });
  });

  it('follows its footage when that moves', async () => {
    const { call, rescan, id, file, card } = await setUp();
    renameSync(file, join(card, 'b.mov'));
    await rescan();
    expect((await call('getCut', { id })).clips[0]).toMatchObject({
      file: join(card, 'b.mov'),
      online: true,
    });
  });

  it('still exports while its drive is away, but does not render', async () => {
    const { call, notes, id, file, card, root } = await setUp();
    rmSync(card, { recursive: true });
    expect((await call('getCut', { id })).clips[0]).toMatchObject({ file, online: false });
    expect(await notes()).toEqual(['a.mov: offline. The export names the last known place.']);
    await call('exportCut', { id, editor: 'avid', output: join(root, 'a.edl') });
    expect(readFileSync(join(root, 'a.edl'), 'utf8')).toContain('10:00:01:00 10:00:02:00');
    await expect(call('previewExport', { id, format: 'mp4' })).rejects.toThrow('is offline');
  });

  it('keeps its clips when their file is touched up or replaced, and says which', async () => {
    const { call, rescan, notes, id, file, clips } = await setUp();
    ffmpeg('-i', numbered, '-map', 0, '-c', 'copy', '-metadata', 'title=Logged', file);
    expect(await notes()).toEqual([expect.stringContaining('a.mov: changed since the clips were chosen')]);
    expect((await call('getCut', { id })).clips).toEqual(clips);

    copyFileSync(twoShots, file);
    await rescan();
    expect((await call('saveCut', { id, clips })).clips).toEqual(
      clips.map((clip) => ({ ...clip, online: false })),
    );
    expect(await notes()).toEqual([expect.stringContaining('a.mov: other footage now lies at its path')]);
    await expect(call('renderClip', clips[0]!)).rejects.toThrow('cannot be rendered');

    copyFileSync(numbered, file);
    expect(await notes()).toEqual([]);
  });

  it('outlasts the removal of its folder from the library, even through an undo', async () => {
    const { call, notes, id, card, clips } = await setUp();
    await call('saveCut', { id, clips: [] });
    await call('remove', { paths: [card] });
    expect((await call('saveCut', { id, clips })).clips).toEqual(clips);
    expect(await notes()).toEqual([]);
  });

  it('moves a search’s moments to the cut, and no other times', async () => {
    const { call, clips } = await setUp(twoShots);
    const moments = [{ assetId: clips[0]!.assetId, start: 2, end: 3, reasons: [] }];
    expect(timesOf(await call('createCut', { name: 'Found', clips: moments, refine: true }))).toEqual([
      [1.48, 3],
    ]);
    expect(timesOf(await call('createCut', { name: 'Marked', clips: moments }))).toEqual([[2, 3]]);
  });

  it('renders one clip to a lasting file with its source timecode', async () => {
    const { call, clips, folder } = await setUp();
    const { file } = await call('renderClip', { assetId: clips[0]!.assetId, start: 1, end: 1.12 });
    expect([file.startsWith(folder), basename(file)]).toEqual([true, 'a 10.00.01.00-10.00.01.03.mp4']);
    expect(readBurntIn(file)).toEqual([25, 26, 27]);
    expect(sourceTimecode(await probe(file), 0)).toBe('10:00:01:00');
  });
});

it('never exports over media or its subtitles, by any name', async () => {
  const { call, id, file, card, root } = await setUp();
  const [hard, soft, stranger, subtitles] = ['hard.xml', 'soft.xml', 'other.mov', 'card/a.en.srt'].map(
    (name) => join(root, name),
  );
  linkSync(file, hard!);
  symlinkSync(card, soft!, 'junction');
  copyFileSync(twoShots, stranger!);
  writeFileSync(subtitles!, '1\n');
  for (const output of [file, hard!, join(soft!, 'a.mov'), stranger!, subtitles!, card]) {
    await expect(call('exportCut', { id, editor: 'premiere', output })).rejects.toThrow(
      'Choose another name.',
    );
  }
  await expect(call('exportCut', { id, output: join(root, 'no', 'a.edl') })).rejects.toThrow(
    'does not exist',
  );
  expect(readFileSync(file).equals(readFileSync(numbered))).toBe(true);
  expect(readdirSync(root).filter((name) => name.startsWith('.'))).toEqual([]);
});

it('never exports over the subtitles of footage that is not in the cut', async () => {
  const { call, id, card, rescan } = await setUp();
  const subtitles = join(card, 'b.srt');
  copyFileSync(twoShots, join(card, 'b.mov'));
  writeFileSync(subtitles, '1\n00:00:01,000 --> 00:00:02,000\nHello.\n');
  await rescan();
  await expect(call('exportCut', { id, format: 'csv', output: subtitles })).rejects.toThrow('subtitles');
});

describe('the command line', () => {
  it('exports files that are not in the library, named relative to the list', () => {
    const folder = newFolder();
    const [cuts, output] = [join(folder, 'cuts.json'), join(folder, 'out.xml')];
    copyFileSync(numbered, join(folder, 'a.mov'));
    writeFileSync(
      cuts,
      `\ufeff${JSON.stringify({ name: 'Mine', clips: [{ file: 'a.mov', start: 1, end: 9 }] })}`,
    );
    const run = (...args: string[]) => rushes('export', cuts, ...args, '--library', join(folder, 'library'));

    expect(run('--for', 'premiere', '-o', output, '--dry-run')).toMatchObject({
      stdout: `Would write ${output}\n`,
      stderr: 'Note: Clip 1: shortened to end where the file ends.\n',
    });
    expect(readdirSync(folder)).not.toContain('out.xml');
    expect(run('--for', 'premiere', '-o', output).status).toBe(0);
    expect(readFileSync(output, 'utf8')).toContain('<in>25</in><out>100</out>');
    expect(run('--for', 'premiere', '-o', cuts)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('holds the clips') as string,
    });
    expect(run('-o', join(folder, 'out.bin'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--for') as string,
    });
  });

  it('changes and exports a saved list', async () => {
    const { folder, file, root } = await setUp();
    const run = (...args: (string | number)[]) => rushes(...args, '--library', folder).stdout;
    run('cuts', 'add', 'Selects', file, 2, 3.5, '--note', 'by hand');
    run('cuts', 'remove', 1, 1, 2);
    run('cuts', 'set', 'Selects', '--name', 'Last', '--handles', 0.2);
    expect(run('cuts', 'show', 'Last')).toMatch(
      /0\.2 s handles[^]*1 +a\.mov +10:00:02:00 +10:00:03:13 +by hand/,
    );
    run('export', '--list', 'Last', '-o', join(root, 'last.csv'));
    expect(readFileSync(join(root, 'last.csv'), 'utf8')).toContain('by hand,10:00:01:20,10:00:03:18');
  });
});
