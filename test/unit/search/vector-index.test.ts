import { readdirSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { MediaInfo } from '../../../main/base/media-info.ts';
import type { Library } from '../../../main/library/library.ts';
import type { Scope } from '../../../main/search/hit.ts';
import { bestRows } from '../../../main/search/vectors/best-rows.ts';
import { vectorAt } from '../../../main/search/vectors/slab.ts';
import { VectorIndex } from '../../../main/search/vectors/vector-index.ts';
import { cosine, toBytes } from '../../../native-models/vectors.ts';
import { libraryIn } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const vectorOf = (seed: number) =>
  new Float32Array(64).map((_, n) => Math.sin(seed * 7.1 + n * n * (seed + 1)));
const rowOf = (seed: number, start: number) => ({ start, end: start + 1, vector: toBytes(vectorOf(seed)) });

function addTrack({ assets, analyses }: Library, rows: number) {
  const assetId = assets.create(crypto.randomUUID(), { duration: rows } as MediaInfo);
  const analysis = analyses.begin(assetId, 'speech', '1');
  const evidence = Array.from({ length: rows }, (_, row) => rowOf(1000 * assetId + row, row));
  analyses.append(analysis.id, { reached: rows, evidence });
  return analysis;
}

const filesOf = ({ folder }: Library) =>
  readdirSync(join(folder, 'vectors')).map((file) => join(folder, 'vectors', file));

/** Checks every row's cosine, vector and place, and gives the number of rows of each asset. */
async function checkedRows(index: VectorIndex, scope: Scope): Promise<Record<number, number>> {
  const [selection, query] = [index.select(scope), vectorOf(0.5)];
  const scores = await index.score(selection, query);
  const wrong = [...scores].filter((score, n) => {
    const { track, row } = selection.placeOf(n);
    const own = vectorOf(1000 * track.assetId + row);
    return (
      Math.abs(score - cosine(query, own)) > 0.007 ||
      cosine(vectorAt(track, row), own) < 0.999 ||
      track.starts[row] !== row ||
      selection.rowOf(track.ids[row]!) !== n
    );
  });
  expect(wrong).toEqual([]);
  return Object.fromEntries(selection.tracks().map(({ assetId, ids }) => [assetId, ids.length]));
}

/** Two assets in a slab, and a third that is loose. */
function packedLibrary(): Library {
  const { library } = libraryIn(scratch());
  for (const rows of [1100, 1000, 5]) library.analyses.complete(addTrack(library, rows));
  expect(filesOf(library)).toHaveLength(1);
  return library;
}

test('every row gets its own cosine, in short, long, empty and unfinished tracks, as the library grows', async () => {
  const { library } = libraryIn(scratch());
  const index = new VectorIndex(library, 'speech');
  const lengths = Array.from({ length: 130 }, (_, n) => (n % 30 === 7 ? 900 : (n * 37) % 300));
  for (const [n, rows] of lengths.entries()) {
    const analysis = addTrack(library, rows);
    if (n % 20 !== 3) library.analyses.complete(analysis);
    index.select(undefined);
  }
  // The small slabs have been joined into a full one.
  expect(filesOf(library).length).toBeLessThan(4);
  for (const scope of [undefined, new Set([1, 2, 4, 8, 9, 130])]) {
    const wanted = lengths.flatMap((rows, n) =>
      rows > 0 && (scope?.has(n + 1) ?? true) ? [[n + 1, rows]] : [],
    );
    expect(await checkedRows(index, scope)).toEqual(Object.fromEntries(wanted));
  }
});

test('a line that is replaced is searched as it now is', async () => {
  const library = packedLibrary();
  const index = new VectorIndex(library, 'speech');
  const scope = new Set([2]);
  library.analyses.replace(index.select(scope).track(0).ids[1]!, [rowOf(1, 1), rowOf(2, 1.5)]);
  const selection = index.select(scope);
  expect([...selection.track(0).starts.subarray(0, 4)]).toEqual([0, 1, 1.5, 2]);
  expect((await index.score(selection, vectorOf(2)))[2]).toBeCloseTo(1, 2);
});

test('footage that is removed or saved over leaves its slab, and the rest of the slab is still found', async () => {
  const saveOver = ({ assets }: Library) => {
    for (const assetId of [1, 3])
      assets.recordFile({ path: '/a.mov', size: 1, modified: 0, assetId, failure: null });
  };
  for (const change of [saveOver, ({ assets }: Library) => assets.remove(1)]) {
    const library = packedLibrary();
    const index = new VectorIndex(library, 'speech');
    expect(await checkedRows(index, undefined)).toEqual({ 1: 1100, 2: 1000, 3: 5 });
    change(library);
    library.slabs.tidy();
    expect(filesOf(library)).toEqual([]);
    expect(await checkedRows(index, undefined)).toEqual({ 2: 1000, 3: 5 });
  }
});

test('a slab whose file is gone or cut short is still searched, and a lost file is made again', async () => {
  const library = packedLibrary();
  for (const damage of [(path: string) => truncateSync(path, 70_000), rmSync]) {
    damage(filesOf(library)[0]!);
    expect(await checkedRows(new VectorIndex(library, 'speech'), undefined)).toEqual({
      1: 1100,
      2: 1000,
      3: 5,
    });
  }
  library.slabs.tidy();
  expect(library.slabs.packSome()).toBe(true);
  expect(filesOf(library)).toHaveLength(1);
});

test('the best rows are those that sorting all would give', async () => {
  const score = fc.oneof(fc.float({ min: -1, max: 1, noNaN: true }), fc.constantFrom(0.25, 0.5, 1));
  await fc.assert(
    fc.property(
      fc.array(score, { maxLength: 300, size: 'max' }),
      fc.integer({ min: 1, max: 40 }),
      (scores, count) => {
        const sorted = [...scores.keys()]
          .filter((n) => scores[n]! >= 0.25)
          .sort((a, b) => scores[b]! - scores[a]!);
        expect(bestRows(Float32Array.from(scores), count, 0.25)).toEqual(sorted.slice(0, count));
      },
    ),
    { seed: 1 },
  );
});

test('a slab is loaded only once a search has read it, and then gives the same', async () => {
  const index = new VectorIndex(packedLibrary(), 'speech');
  const [packed] = index.select(undefined).slabs;
  await index.loadSome();
  await checkedRows(index, undefined);
  expect(packed!.isLoaded).toBe(false);
  expect(await index.loadSome()).toBe(false);
  expect(packed!.isLoaded).toBe(true);
  expect(await checkedRows(index, undefined)).toEqual({ 1: 1100, 2: 1000, 3: 5 });
});
