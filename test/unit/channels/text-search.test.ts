import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { unwatchedJob } from '../../../main/base/job.ts';
import { type Library, openLibrary } from '../../../main/library/library.ts';
import { type ChannelQuery, MATCH_SCORE } from '../../../main/search/hit.ts';
import { textSearch } from '../../../main/search/text-search.ts';
import { addEvidence } from '../../support/channel-fixtures.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
let library: Library;
beforeEach(() => void (library = openLibrary(scratch())));
afterEach(() => library[Symbol.dispose]());

const show = (...lines: [start: number, end: number, text: string][]) =>
  addEvidence(
    library,
    'text',
    lines.map(([start, end, text]) => ({ start, end, text })),
  );

const hitsFor = (text: string, options: Partial<ChannelQuery> = {}) =>
  textSearch(library).find({ text, exact: false, named: false, scope: undefined, ...options }, unwatchedJob);

async function matches(text: string, options?: Partial<ChannelQuery>) {
  const hits = await hitsFor(text, options);
  return hits.filter(({ score }) => score >= MATCH_SCORE).map(({ start, end }) => [start, end]);
}

test.each([
  ['Marta Okafor', 'MARTA OKAFOR'],
  ['Marta Okafor', 'MartaOkafor'],
  ['Marta Okafor', 'Marta 0kafor'],
  ['Marta Okafor', 'Dr. Marta Okaxor, vet'],
  ['zoe muller', 'Zoë Müller'],
  ['exit', 'EX1T'],
  ['scene 12', 'SCENE12'],
  ['7A', 'Gate 7A'],
  ['課本', '沒帶課本的站起來'],
  ['好學生跟壞學生', '但好學生跟壞學生之間的距離'],
])('"%s" finds "%s"', async (query, read) => {
  show([3, 5, read]);
  expect(await matches(query, { named: true })).toEqual([[3, 5]]);
});

test.each([
  ['Marta Okafor', 'Greta Okafor'],
  ['horse', 'HOUSE'],
  ['dog', 'DOGMA'],
  ['take 3', 'TAKE 8'],
  ['take 3', 'TAKE 31'],
  ['take 13', 'TAKE 3'],
  ['Lisbon 2019', 'Lisbon 2018'],
  ['a dog runs along the beach', 'BEACH'],
])('"%s" does not find "%s"', async (query, read) => {
  show([3, 5, read]);
  expect(await hitsFor(query, { named: true })).toEqual([]);
});

test('any one wrong, missing or extra letter in a name is forgiven', async () => {
  const letter = fc.constantFrom(...Array.from('abcdefghijklmnopqrstuvwxyz'));
  const names = fc.array(letter, { minLength: 6, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(
      names,
      fc.nat(),
      fc.nat(1),
      fc.array(letter, { maxLength: 1 }),
      async (name, at, taken, put) => {
        const scope = new Set([show([0, 1, name.toSpliced(at % name.length, taken, ...put).join('')])]);
        expect(await matches(name.join(''), { named: true, scope })).toEqual([[0, 1]]);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('a right reading ranks above a misread one, and quotation marks allow only look-alikes', async () => {
  show([0, 2, 'Marta Okaxor'], [10, 12, 'Marta Okafor'], [20, 22, 'Marta 0kafor']);
  const hits = await hitsFor('Marta Okafor');
  expect(hits.toSorted((a, b) => b.score - a.score).map(({ start }) => start)).toEqual([10, 20, 0]);
  expect(await matches('Marta Okafor', { exact: true })).toEqual([
    [10, 12],
    [20, 22],
  ]);
});

test('one stay on screen is one range, however its readings vary, and a return is another', async () => {
  show(
    [1, 3, 'Marine biologist'],
    [3, 4, 'Marine biologis'],
    [5, 6, 'Marine biologist'],
    [30, 33, 'Marine biologist'],
  );
  expect(await matches('marine biologist')).toEqual([
    [1, 6],
    [30, 33],
  ]);
});

test('words in several lines match while all are on screen, and a number keeps to its label', async () => {
  show([0, 9, 'SCENE 12'], [0, 4, 'TAKE 3'], [0, 9, 'ROLL 4'], [4, 9, 'TAKE 4']);
  expect(await matches('scene 12 take 3')).toEqual([[0, 4]]);
  expect(await matches('scene 12, take 4')).toEqual([[4, 9]]);
  expect(await matches('scene 3 take 12')).toEqual([]);
});

test('a common word does not crowd out the rare one beside it', async () => {
  show([0, 2, 'Ana Ribeiro'], [0, 2, 'cinematographer']);
  show(
    ...Array.from({ length: 1200 }, (_, n): [number, number, string] => [
      5 * n,
      5 * n + 2,
      'cinematographer',
    ]),
  );
  expect(await matches('Ana Ribeiro cinematographer')).toEqual([[0, 2]]);
});

test('a word in a sentence, or words scattered over a desktop, match only when text is asked for', async () => {
  const clutter = Array.from({ length: 20 }, (_, n): [number, number, string] => [0, 5, `Layer ${n}`]);
  show([0, 5, 'Walk the dog before nine'], [0, 5, 'Orange'], [0, 5, 'Window'], ...clutter);
  for (const query of ['dog', 'orange window']) {
    expect(await hitsFor(query)).toHaveLength(1);
    expect(await matches(query)).toEqual([]);
    expect(await matches(query, { named: true })).toEqual([[0, 5]]);
  }
});

test('only the scope, the text channel and what is still in the library are searched', async () => {
  const [first, second] = [show([0, 1, 'Go to Harbour']), show([2, 3, 'Go to Harbour'])];
  addEvidence(library, 'speech', [{ start: 4, end: 5, text: 'Go to Harbour' }]);
  for (const query of ['harbour', 'go'])
    expect(await matches(query, { scope: new Set([second]) })).toEqual([[2, 3]]);
  library.assets.remove(first);
  for (const query of ['harbour', 'go']) expect(await matches(query)).toEqual([[2, 3]]);
});

test('any query is plain text', async () => {
  show([0, 1, 'this AND that NEAR "them"']);
  expect(await matches('this AND that NEAR("them*')).toEqual([[0, 1]]);
  for (const query of ['', '"*-', 'word '.repeat(5000)]) expect(await hitsFor(query)).toEqual([]);
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (query) => {
      expect(await hitsFor(`${query} elsewhere`)).toEqual([]);
      expect((await hitsFor(query)).length).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 300 },
  );
});
