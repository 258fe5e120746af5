import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { laySlabs } from '../../../main/library/slab-layout.ts';
import { Selection } from '../../../main/search/vectors/selection.ts';
import { Slab } from '../../../main/search/vectors/slab.ts';
import { scratchFolders } from '../../support/scratch.ts';

const newFolder = scratchFolders();
const WIDTH = 768;
const TRACKS = { count: 10, rows: 1001 };

/** Along the first axis by more for each track, so that a row's cosine with that axis tells whose it is. */
const vectorOf = (assetId: number) =>
  Uint8Array.from({ length: WIDTH }, (_, n) => [10 * assetId, 100][n] ?? 0);
const cosineOf = (assetId: number) => assetId / Math.hypot(assetId, 10);

const [laid] = laySlabs(
  Array.from({ length: TRACKS.count }, (_, assetId) => {
    const vector = vectorOf(assetId);
    return {
      assetId,
      rows: Array.from({ length: TRACKS.rows }, (_, id) => ({ id, start: 0, end: 1, vector })),
    };
  }),
);

test.each([
  ['a few slabs, in this thread', 3],
  ['half a gigabyte of them, on a thread of its own', 90],
])('each selected row gets its own cosine from memory, a file or a lost file: %s', async (_, count) => {
  const { layout, blocks } = laid!;
  const [kept, lost] = ['kept', 'lost'].map((name) => ({
    path: join(newFolder(), name),
    remake: () => blocks,
  }));
  writeFileSync(kept!.path, blocks);
  const slabs = Array.from({ length: count }, (_, n) => new Slab(layout, [blocks, lost][n] ?? kept!));
  const chosen = [1, 2, 5, 9];
  const selection = new Selection(slabs, new Set(chosen));

  using scores = await selection.score(Float32Array.from({ length: WIDTH }, (_, n) => Number(n === 0)));
  const ownerOf = (row: number) => chosen[Math.floor(row / TRACKS.rows) % chosen.length]!;
  expect(scores).toHaveLength(count * chosen.length * TRACKS.rows);
  expect(scores.findIndex((score, row) => Math.abs(score - cosineOf(ownerOf(row))) > 1e-5)).toBe(-1);
  expect(slabs.slice(0, 3).map(({ isLoaded }) => isLoaded)).toEqual([true, true, false]);
});

test('a process that exits while its thread scans does not crash', () => {
  const script = join(newFolder(), 'exit.mjs');
  const source = pathToFileURL(join(import.meta.dirname, '../../../main/search/vectors/scan-aside.ts'));
  writeFileSync(
    script,
    `import { scanAside } from '${source.href}';
     const floats = new Float32Array(new SharedArrayBuffer(4 * 65536));
     const blocks = new Int8Array(new SharedArrayBuffer(floats.length * ${WIDTH}));
     const stretch = { blocks, scales: floats, sums: floats, first: 0, cosines: floats };
     const query = { bytes: new Int8Array(${WIDTH}), scales: Float32Array.of(1) };
     await scanAside([stretch], query);
     void scanAside(Array(200).fill(stretch), query);
     setTimeout(() => process.exit(), 30);`,
  );
  expect(spawnSync(process.execPath, [script], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});
