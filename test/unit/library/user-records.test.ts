import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { localPath } from '../../../main/archives/places.ts';
import { DATABASE_NAME, type Library, openLibrary } from '../../../main/library/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

/** A library whose footage has these fingerprints, numbered in this order. */
function libraryOf(...fingerprints: string[]): Library {
  const library = openLibrary(scratch());
  onTestFinished(() => library[Symbol.dispose]());
  for (const fingerprint of fingerprints) {
    const assetId = library.assets.create(fingerprint, {
      container: 'wav',
      duration: 9,
      origin: 0,
      audio: [],
    });
    const path = join(library.folder, fingerprint);
    library.assets.recordFile({ path, size: 1, modified: 1, assetId, failure: null });
  }
  return library;
}

const restore = (from: Library, into: Library) =>
  into.userRecords.addFrom(
    from.userRecords,
    new Map(from.copies.assets().map((asset) => [asset.id, into.copies.adopt(asset)])),
  );

const clip = (assetId: number, start = 0) => ({ assetId, start, end: 5, note: '' });
const listsOf = ({ cutLists }: Library) => cutLists.all().map(({ id }) => cutLists.get(id));

it('brings back a deleted list, and a changed one beside what it has become, once', () => {
  const [backup, library] = [libraryOf('a', 'b'), libraryOf('b', 'a')];
  for (const name of ['Same', 'Changed', 'Deleted']) backup.cutLists.create(name, {}, [clip(1), clip(2, 1)]);
  library.cutLists.create('Changed', {}, [clip(2)]);
  library.cutLists.create('Same', {}, [clip(2), clip(1, 1)]);

  expect(restore(backup, library)).toEqual([{ kind: 'cut lists', added: 2, passedOver: 0 }]);
  expect(listsOf(library)).toMatchObject([
    { name: 'Changed', clips: [clip(2)] },
    ...['Same', 'Changed (restored)', 'Deleted'].map((name) => ({ name, clips: [clip(2), clip(1, 1)] })),
  ]);
  expect(restore(backup, library)).toEqual([]);
});

it('restores a row of every table that holds what the user made', () => {
  const [backup, library] = [libraryOf('a', 'b'), libraryOf('b', 'a')];
  backup.cutLists.create('Selects', {}, [clip(1)]);
  backup.savedSearches.set([{ query: 'dogs', filters: {} }]);
  const tutorial = backup.tutorials.add({
    title: 'Keying',
    assetId: 1,
    wasFootage: 0,
    path: '/a',
    text: null,
  });
  backup.tutorials.setSteps(tutorial, []);
  backup.shots.saveAction(1, { start: 0, end: 1, text: 'A door opens.' });
  const answer = (...ids: number[]) => ({ question: 'Who?', citations: ids.map((assetId) => ({ assetId })) });
  backup.answers.save(answer(1, 2, 7));

  restore(backup, library);
  expect(restore(backup, library)).toEqual([]);
  expect(library.answers.get(1)).toEqual(answer(2, 1, 0));
  expect(library.tutorials.all()).toMatchObject([{ title: 'Keying', assetId: 2, editedSteps: '[]' }]);
  // A new table fails here until it has a row above, or is named as one that is not restored.
  const db = new Database(join(library.folder, DATABASE_NAME));
  const empty = library.userRecords.tables().filter(({ name }) => !db.prepare(`SELECT 1 FROM ${name}`).get());
  db.close();
  expect(empty.map(({ name }) => name)).toEqual([]);
});

it('restores a table that it has never heard of, but none that hangs on an analysis', () => {
  const [backup, library] = [libraryOf('a', 'b'), libraryOf('b', 'a')];
  const [theirs, ours] = [backup, library].map(({ folder }) => {
    const db = new Database(join(folder, DATABASE_NAME));
    onTestFinished(() => void db.close());
    return db.exec(`
      CREATE TABLE ratings (asset_id INTEGER PRIMARY KEY REFERENCES assets, stars INTEGER, colour TEXT);
      CREATE TABLE remarks (asset_id INTEGER REFERENCES ratings ON DELETE CASCADE, text TEXT);
      CREATE TABLE guesses (analysis_id INTEGER REFERENCES analyses, text TEXT);`);
  });
  theirs!
    .exec(`INSERT INTO ratings VALUES (1, 5, NULL), (2, 1, 'red'); INSERT INTO remarks VALUES (1, 'sharp'), (2, 'soft');
    INSERT INTO guesses VALUES (NULL, 'a dog')`);
  ours!.exec('INSERT INTO ratings VALUES (1, 3, NULL)');

  expect(restore(backup, library)).toEqual([{ kind: 'ratings', added: 1, passedOver: 1 }]);
  expect(ours!.prepare('SELECT * FROM ratings NATURAL LEFT JOIN remarks').raw().all()).toEqual([
    [1, 3, 'red', null],
    [2, 5, null, 'sharp'],
  ]);
});

it.skipIf(process.platform === 'win32')("makes another system's paths ones that this can hold", () => {
  expect(['E:\\Shoot\\a.mov', '\\\\nas\\media\\a.mov', '/Volumes/A: b'].map(localPath)).toEqual([
    '/E/Shoot/a.mov',
    '/nas/media/a.mov',
    '/Volumes/A: b',
  ]);
});
