import { expect, test } from 'vitest';
import type { MediaInfo } from '../../../main/base/media-info.ts';
import type { Library } from '../../../main/library/library.ts';
import { VectorIndex } from '../../../main/search/vector-index.ts';
import { toQuery } from '../../../native-models/dot-products.ts';
import { VectorSlab } from '../../../native-models/vector-slab.ts';
import { cosine, packVectors, toBytes } from '../../../native-models/vectors.ts';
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

test('every row gets its own cosine, in short, long and unfinished tracks', async () => {
  const { library } = libraryIn(scratch());
  const lengths = Array.from({ length: 90 }, (_, n) => (n % 30 === 7 ? 600 : 1 + ((n * 37) % 300)));
  for (const [n, rows] of lengths.entries()) {
    const analysis = addTrack(library, rows);
    if (n % 10 !== 3) library.analyses.complete(analysis);
  }
  const [index, query] = [new VectorIndex(library, 'speech'), vectorOf(0.5)];
  for (const scope of [undefined, new Set([2, 4, 8])]) {
    const scored = await index.score(query, scope);
    expect(scored.map(({ scores }) => scores.length)).toEqual(
      lengths.filter((_, n) => scope?.has(n + 1) ?? true),
    );
    const errors = scored.flatMap(({ track, scores }) =>
      Array.from(scores, (score, row) =>
        Math.abs(score - cosine(query, vectorOf(1000 * track.assetId + row))),
      ),
    );
    expect(Math.max(...errors)).toBeLessThan(0.006);
  }
});

test('a line that is replaced is searched as it now is', async () => {
  const { library } = libraryIn(scratch());
  library.analyses.complete(addTrack(library, 3));
  const index = new VectorIndex(library, 'speech');
  library.analyses.replace(index.tracks(undefined)[0]!.ids[1]!, [rowOf(1, 1), rowOf(2, 1.5)]);
  const [scored] = await index.score(vectorOf(2), undefined);
  expect([...scored!.track.starts]).toEqual([0, 1, 1.5, 2]);
  expect(scored!.scores[2]).toBeCloseTo(1, 2);
});

test('a slab that is turned gives the same vectors and cosines', async () => {
  const slab = new VectorSlab(64, 200);
  const rows = packVectors(Array.from({ length: 150 }, (_, n) => toBytes(vectorOf(n))));
  expect([slab.add(rows), slab.add(rows)]).toEqual([0, undefined]);
  const query = toQuery([vectorOf(0.5)]);
  const read = async () => [
    ...(await slab.scan(query)),
    ...(await slab.scan(query, 70, 131)),
    ...slab.vectorAt(133),
  ];
  const before = await read();
  await slab.turn();
  expect(await read()).toEqual(before.map((value) => expect.closeTo(value, 5) as number));
});
