import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openDatabase } from '../../../main/library/database.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { MIGRATIONS } from '../../../main/library/migrations.ts';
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

it('leaves a library as it was if a migration fails', () => {
  const { path } = libraryWithOneSource();
  expect(() => openDatabase(path, [...MIGRATIONS, 'DELETE FROM sources; nonsense'])).toThrow(/Cannot open/);
  expect(sourcesIn(path)).toEqual(['/footage']);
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
