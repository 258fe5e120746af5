import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { driveOf } from '../../../main/base/paths.ts';
import { locate } from '../../../main/library/assets.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { film, libraryIn, put, subRip } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const isWindows = process.platform === 'win32';

function setUp() {
  const opened = libraryIn(scratch());
  const name = (path: string) => relative(opened.footage, path).replaceAll('\\', '/');
  return {
    ...opened,
    at: (path: string) => join(opened.footage, path),
    listed: async () =>
      (await opened.call('browse', {})).assets.map(
        ({ file, online }) => `${name(file)}${online ? '' : ' offline'}`,
      ),
    problems: async () =>
      Object.fromEntries(
        (await opened.call('status', {})).problems.map(({ path, kind, reason }) => [
          name(path),
          `${kind}: ${reason}`,
        ]),
      ),
  };
}

describe('a card dump', () => {
  it('lists footage, folds its twins under it, and leaves out clutter', async () => {
    const { at, footage, look, call, listed, problems } = setUp();
    const originals = [
      'BM/A001.mov',
      'DCIM/GX010042.MP4',
      'DCIM/IMG_1.JPG',
      'DCIM/IMG_2.JPG',
      'DCIM/IMG_2.MOV',
      'M4ROOT/CLIP/C0001.MP4',
      'RAW/Proxy/B001.mov',
    ];
    originals.forEach((path, n) =>
      film(at(path), `0x${n}00000`, 1, ...(path.endsWith('JPG') ? ['-frames', 1] : [])),
    );
    film(at('DCIM/IMG_1.MOV'), 'blue', 3, '-metadata', 'model=iPhone 15');
    const twins = ['BM/Proxy/A001.mp4', 'BM/A001_Proxy.mov', 'DCIM/GL010042.LRV', 'M4ROOT/SUB/C0001S03.MP4'];
    const clutter = [
      'DCIM/._GX010042.MP4',
      'DCIM/GX010042.THM',
      'M4ROOT/THMBNL/C0001T01.JPG',
      '.Trashes/old.mov',
      'notes.txt',
      'script.ts',
    ];
    for (const path of [...twins, ...clutter, 'RAW/B001.braw', 'RAW/C001.R3D']) put(at(path));

    await look(footage);
    await look();
    expect(await listed()).toEqual(originals);
    expect((await call('browse', {})).assets.map(({ folded }) => folded.length)).toEqual([
      2, 1, 1, 0, 0, 1, 0,
    ]);
    expect(await problems()).toEqual({
      'RAW/B001.braw': expect.stringMatching(/^unsupported: Blackmagic RAW/),
      'RAW/C001.R3D': expect.stringMatching(/^unsupported: REDCODE/),
    });
  });

  it.skipIf(isWindows)('reports loops, placeholders and empty files, and goes on', async () => {
    const { at, footage, look, listed, problems } = setUp();
    film(at('day/a.mp4'));
    symlinkSync(footage, at('day/up'));
    symlinkSync(at('self'), at('self'));
    symlinkSync(at('day'), at('alias'));
    put(at('empty.mov'), '');
    truncateSync(put(at('cloud.mov'), ''), 1e9);
    put(at('.stub.mov.icloud'));
    await look(footage);
    expect(await listed()).toEqual(['day/a.mp4']);
    expect(await problems()).toEqual({
      'day/up': expect.stringMatching(/link to a folder that holds it/),
      self: expect.stringMatching(/leads back to itself/),
      'empty.mov': 'failed: It is empty.',
      'cloud.mov': expect.stringMatching(/^in-cloud/),
      'stub.mov': expect.stringMatching(/^in-cloud/),
    });
    for (const path of ['day/up', 'self', 'empty.mov', 'cloud.mov', '.stub.mov.icloud']) rmSync(at(path));
    await look();
    expect(await problems()).toEqual({});
  });

  it.skipIf(isWindows)('reports a folder that it may not read, and keeps what it knew of it', async () => {
    const { at, footage, folder, look, library, problems } = setUp();
    film(at('locked/a.mp4'));
    await look(footage);
    chmodSync(at('locked'), 0);
    onTestFinished(() => chmodSync(at('locked'), 0o755));
    // Nothing is closed to root, so root looks as another user.
    const isRoot = process.geteuid!() === 0;
    if (isRoot) for (const path of [join(folder, '..'), join(folder, '../..')]) chmodSync(path, 0o755);
    if (isRoot) process.seteuid!('nobody');
    try {
      await look();
    } finally {
      if (isRoot) process.seteuid!(0);
    }
    expect(await problems()).toEqual({ locked: 'failed: It cannot be read: permission denied.' });
    expect(library.assets.all()).toHaveLength(1);
  });

  it('leaves a file that is being copied until it is whole', async () => {
    const { at, footage, look, listed, problems } = setUp();
    const whole = readFileSync(film(join(scratch(), 'a.mp4')));
    put(at('a.mp4'), '');
    {
      using _copying = setInterval(() => appendFileSync(at('a.mp4'), 'x'), 50);
      await look(footage);
    }
    expect(await problems()).toEqual({ 'a.mp4': expect.stringMatching(/^copying/) });
    put(at('a.mp4'), whole);
    await look();
    expect([await listed(), await problems()]).toEqual([['a.mp4'], {}]);
  });
});

describe('assets are content', () => {
  it('knows a file that is renamed, copied or touched', async () => {
    const { at, footage, look, library } = setUp();
    film(at('a.mp4'));
    await look(footage);
    const { id } = library.assets.named(at('a.mp4'));
    renameSync(at('a.mp4'), at('b.mp4'));
    cpSync(at('b.mp4'), at('backup/c.mp4'));
    utimesSync(at('b.mp4'), 1e9, 1e9);
    await look();
    expect(library.assets.all()).toMatchObject([{ id, paths: [at('b.mp4'), at('backup/c.mp4')] }]);
    rmSync(at('b.mp4'));
    await look();
    expect(library.assets.all()).toMatchObject([{ id, paths: [at('backup/c.mp4')] }]);
  });

  it('tells apart recordings of one size and date that differ for a fifth of a second', async () => {
    const { at, footage, look, library } = setUp();
    put(at('notes.txt'));
    for (const [n, when] of [-1, 20.3, 41.7].entries()) {
      ffmpeg(
        '-f',
        'lavfi',
        '-i',
        `aevalsrc='0.5*between(t,${when},${when + 0.2})':d=60:s=48000`,
        at(`${n}.wav`),
      );
      utimesSync(at(`${n}.wav`), 1e9, 1e9);
    }
    cpSync(at('1.wav'), at('copy.wav'));
    await look(footage);
    expect(
      library.assets
        .all()
        .map(({ paths }) => paths)
        .toSorted((a, b) => a[0]!.localeCompare(b[0]!)),
    ).toEqual([[at('0.wav')], [at('1.wav'), at('copy.wav')], [at('2.wav')]]);
  });

  it('replaces a file that was saved over, and knows the old one if it comes back', async () => {
    const { at, footage, look, library } = setUp();
    const old = readFileSync(film(at('cut.mp4'), 'red'));
    const [first] = (await look(footage)).assetIds;
    film(at('cut.mp4'), 'blue');
    const [second] = (await look()).assetIds;
    expect(library.assets.all().map(({ id }) => id)).toEqual([second]);
    expect(locate(library.assets.named(first!))).toEqual({ path: at('cut.mp4'), online: false });
    put(at('cut.mp4'), old);
    await look();
    expect(library.assets.all().map(({ id }) => id)).toEqual([first]);
  });

  it('keeps the footage of one card when another is mounted in its place, or a file is emptied', async () => {
    const { at, footage, look, listed } = setUp();
    film(at('CLIP/C0001.MP4'), 'red');
    await look(footage);
    renameSync(footage, `${footage} ejected`);
    film(at('CLIP/C0001.MP4'), 'blue');
    await look();
    expect(await listed()).toEqual(['CLIP/C0001.MP4 offline', 'CLIP/C0001.MP4']);
    truncateSync(at('CLIP/C0001.MP4'));
    await look();
    expect(await listed()).toEqual(['CLIP/C0001.MP4 offline', 'CLIP/C0001.MP4 offline']);
  });

  it('keeps a missing folder offline, then relinks it with its cut list and adds nothing else', async () => {
    const { at, look, call, listed } = setUp();
    film(at('shoot/day/a.mp4'), 'red');
    const [assetId] = (await look(at('shoot'))).assetIds;
    const cut = await call('createCut', {
      name: 'Selects',
      clips: [{ assetId: assetId!, start: 0, end: 1 }],
    });
    film(at('disk/other.mp4'), 'blue');
    renameSync(at('shoot'), at('disk/renamed'));
    await look();
    expect(await listed()).toEqual(['shoot/day/a.mp4 offline']);
    expect((await call('status', {})).sources).toMatchObject([{ online: false, files: 1 }]);

    expect(await call('relink', { to: at('disk') })).toEqual({ relinked: 1, stillOffline: 0 });
    await look();
    expect(await listed()).toEqual(['disk/renamed/day/a.mp4']);
    expect((await call('status', {})).sources).toMatchObject([{ path: at('disk/renamed'), online: true }]);
    expect((await call('getCut', { id: cut.id })).clips).toMatchObject([
      { file: at('disk/renamed/day/a.mp4'), online: true },
    ]);
  });

  it('removes from the library only, for good, and keeps cut lists', async () => {
    const { at, footage, look, call, listed, library } = setUp();
    film(at('a.mp4'), 'red');
    film(at('ab/b.mp4'), 'blue');
    await look(footage);
    const { id: assetId } = library.assets.named(at('ab/b.mp4'));
    const cut = await call('createCut', { name: 'Selects', clips: [{ assetId, start: 0, end: 1 }] });
    await expect(call('remove', { paths: [at('a')] })).rejects.toMatchObject({ code: 'not-found' });
    expect(await call('remove', { paths: [at('ab')] })).toEqual({ removed: 1 });
    await look(footage);
    expect([await listed(), existsSync(at('ab/b.mp4'))]).toEqual([['a.mp4'], true]);
    expect((await call('getCut', { id: cut.id })).clips).toHaveLength(1);
    await look(at('ab'));
    expect(library.assets.named(at('ab/b.mp4')).id).toBe(assetId);
    await call('remove', { paths: [footage] });
    expect(await call('status', {})).toMatchObject({ assets: 0, sources: [], problems: [] });
  });

  it('gives each subtitle file to its own footage, and follows edits, moves and deletions', async () => {
    const { at, footage, look, library } = setUp();
    const said = (path: string) =>
      library.subtitles.tracks(library.assets.named(at(path)).id).map((cues) => cues[0]!.text);
    film(at('take.mp4'), 'red');
    film(at('take.2.mp4'), 'blue');
    put(at('Take.en.SRT'), subRip([0, 1, 'first']));
    put(at('take.2.en.srt'), subRip([0, 1, 'second']));
    await look(footage);
    expect([said('take.mp4'), said('take.2.mp4')]).toEqual([['first'], ['second']]);
    put(at('take.2.en.srt'), subRip([0, 1, 'edited']));
    renameSync(at('take.mp4'), at('moved.mp4'));
    await look();
    expect([said('moved.mp4'), said('take.2.mp4')]).toEqual([['first'], ['edited']]);
    rmSync(at('take.2.en.srt'));
    await look();
    expect(said('take.2.mp4')).toEqual([]);
  });

  it.each([
    ['/Volumes/Shoot 2/a.mov', 'Shoot 2'],
    ['/run/media/ann/CARD/DCIM/a.mov', 'CARD'],
    ['E:\\DCIM\\a.mov', 'E:'],
    ['\\\\nas\\media\\a.mov', '\\\\nas\\media'],
    ['/home/ann/a.mov', undefined],
  ])('names the drive of %s', (path, drive) => {
    expect(driveOf(path)).toBe(drive);
  });
});
