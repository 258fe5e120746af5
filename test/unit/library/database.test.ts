import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { openDatabase } from '../../../main/library/database.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { MIGRATIONS } from '../../../main/library/migrations.ts';
import { VectorIndex } from '../../../main/search/vectors/vector-index.ts';
import { CLI_PATH } from '../../support/command-line.ts';
import { put } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

function libraryWithOneSource(): { folder: string; path: string } {
  const folder = scratch();
  using library = openLibrary(folder);
  library.assets.addSource('/footage');
  return { folder, path: join(folder, 'library.sqlite') };
}

function sourcesIn(path: string): unknown[] {
  const db = openDatabase(path, MIGRATIONS);
  const sources = db.prepare('SELECT path FROM sources').pluck().all();
  db.close();
  return sources;
}

it('refuses a library from a newer version, and leaves it untouched', () => {
  const { folder, path } = libraryWithOneSource();
  openDatabase(path, [...MIGRATIONS, 'CREATE TABLE later (x)']).close();
  const before = readFileSync(path);
  expect(() => openLibrary(folder)).toThrow(/newer Rushes/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it('refuses a file that is no library, and leaves it untouched', () => {
  const folder = scratch();
  const path = put(join(folder, 'library.sqlite'), 'Something else, which someone may want back.');
  expect(() => openLibrary(folder)).toThrow(/Cannot open the library/);
  expect(readFileSync(path, 'utf8')).toMatch(/^Something else/);
});

it('backs a library up before migrating it', () => {
  const { path } = libraryWithOneSource();
  openDatabase(path, [...MIGRATIONS, 'DELETE FROM sources']).close();
  expect(sourcesIn(`${path}.version-${MIGRATIONS.length}.backup`)).toEqual(['/footage']);
});

it('is upgraded and backed up once, when several processes open it together', async () => {
  const folder = scratch();
  const path = join(folder, 'library.sqlite');
  const old = openDatabase(path, MIGRATIONS.slice(0, 1));
  old.exec("INSERT INTO sources VALUES ('/footage'); CREATE TABLE bulk AS SELECT randomblob(30e6)");
  old.close();
  const open = () => promisify(execFile)(process.execPath, [CLI_PATH, 'status', '--library', folder]);
  await Promise.all([open(), open(), open()]);
  expect(() => openDatabase(`${path}.version-1.backup`, MIGRATIONS.slice(0, 1)).close()).not.toThrow();
  expect(sourcesIn(`${path}.version-1.backup`)).toEqual(['/footage']);
});

it('leaves a library as it was if a migration fails', () => {
  const { path } = libraryWithOneSource();
  expect(() => openDatabase(path, [...MIGRATIONS, 'DELETE FROM sources; nonsense'])).toThrow(/Cannot open/);
  expect(sourcesIn(path)).toEqual(['/footage']);
});

it('never changes a step that has been released', () => {
  const withoutComments = (step: string) => step.replace(/--.*/g, '').replace(/\s+/g, ' ');
  const digests = MIGRATIONS.map((step) =>
    createHash('sha256').update(withoutComments(step)).digest('hex').slice(0, 16),
  );
  expect(digests).toEqual(['818c36d25c3474cb', 'cc857f6f03d3b7c8', 'b151aad319dc7537']);
});

it('opens a library of format 1 whole, and searches its vectors before and after they are packed', async () => {
  const folder = scratch();
  const old = openDatabase(join(folder, 'library.sqlite'), MIGRATIONS.slice(0, 1));
  old.exec(`
    INSERT INTO assets (id, fingerprint, media) VALUES (1, 'a', '{"duration":3000}');
    INSERT INTO corrections VALUES (1, 1, '{"start":0,"end":1,"text":"Mine"}');
    INSERT INTO analyses (id, asset_id, channel, version, reached, complete) VALUES (1, 1, 'picture', '1', 3000, 1);
    INSERT INTO evidence (analysis_id, start, end, vector)
      WITH RECURSIVE seconds (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM seconds LIMIT 3000)
      SELECT 1, n, n + 1, iif(n = 2500, x'81000000', x'007f0000') FROM seconds;
    INSERT INTO vector_packs VALUES (1, x'00', x'00');`);
  old.close();

  using library = openLibrary(folder);
  expect(library.transcripts.corrections(1)).toMatchObject([{ text: 'Mine' }]);
  for (const isLoose of [true, false]) {
    const selection = new VectorIndex(library, 'picture').select(undefined);
    const scores = await selection.score(Float32Array.of(-1, 0, 0, 0));
    expect([scores.length, scores.findIndex((score) => score > 0.99)]).toEqual([3000, 2500]);
    expect(library.slabs.packSome()).toBe(isLoose);
  }
});

it('opens a library of format 2, and finds its footage by name, day and position', () => {
  const folder = scratch();
  const old = openDatabase(join(folder, 'library.sqlite'), MIGRATIONS.slice(0, 2));
  const shoot = { date: '2019-06-14T17:03:20', position: { latitude: 38.7, longitude: -9.1 } };
  const addAsset = old.prepare(
    'INSERT INTO assets (fingerprint, media, former_path, superseded) VALUES (?, ?, ?, ?)',
  );
  addAsset.run('here', JSON.stringify({ duration: 9, shoot }), null, 0);
  addAsset.run('displaced', '{"duration":9}', resolve('/card/tram.mov'), 0);
  addAsset.run('saved over', JSON.stringify({ duration: 9, shoot }), resolve('/card/tram.mov'), 1);
  old.prepare('INSERT INTO files VALUES (?, 1, 0, 1, NULL, NULL)').run(resolve('/Trips/TramRide.mov'));
  old.close();

  using library = openLibrary(folder);
  const { finder } = library;
  expect([finder.named(['tram'], false), finder.named(['trip', 'ride'], true)]).toEqual([[1, 2], [1]]);
  expect(finder.days()).toEqual([{ day: '2019-06-14', assetIds: [1] }]);
  expect(finder.spots()).toEqual([{ ...shoot.position, assetIds: [1] }]);
});

it('serves the old analysis until the one that replaces it is finished', () => {
  using library = openLibrary(scratch());
  const { assets, analyses, evidence } = library;
  const id = assets.create('a', { container: 'wav', duration: 9, origin: 0, audio: [] });
  const analyse = (version: string) => {
    const analysis = analyses.begin(id, 'speech', version);
    analyses.append(analysis.id, { reached: 9, evidence: [{ start: 0, end: 1, text: version }] });
    return analysis;
  };
  analyses.complete(analyse('old'));
  const replacement = analyse('new');
  expect(evidence.of(id, 'speech')).toMatchObject([{ text: 'old' }]);
  analyses.complete(replacement);
  expect(evidence.of(id, 'speech')).toMatchObject([{ text: 'new' }]);
  expect(evidence.idsWithPhrase(['old'])).toEqual([]);
});
