import { resolve } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { openLibrary } from '../../../main/library/library.ts';
import { FileClues } from '../../../main/search/file-clues.ts';
import { describedAssets, type Description, withAssets } from '../../support/described-assets.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

function footage(descriptions: Description[]) {
  const library = withAssets(openLibrary(scratch()), describedAssets(descriptions));
  afterAll(() => library[Symbol.dispose]());
  const clues = new FileClues(library.finder);
  async function read(query: string, scope?: Set<number>) {
    const found = await clues.read(query, scope);
    return { ...found, reasonsOf: (id: number) => found.reasonsOf(library.assets.get(id)!) };
  }
  return { assets: library.assets, read };
}

const at = (latitude: number, longitude: number) => ({ latitude, longitude });
const [LISBON, BELEM, PORTO, NICE, BROOKLYN, TROMSO, MEXICO_CITY, SUNSET_FLORIDA] = [1, 2, 3, 4, 5, 6, 7, 8];
const travels = footage([
  { path: '/trips/DCIM/IMG_0001.MOV', position: at(38.7139, -9.1334), date: '2019-06-14T17:03:20' },
  { path: '/trips/DCIM/IMG_0002.MOV', position: at(38.6916, -9.216), date: '2021-03-02T09:00:00' },
  { path: '/trips/DCIM/IMG_0003.MOV', position: at(41.1406, -8.611), date: '2019-08-20T12:00:00' },
  { path: '/trips/DCIM/IMG_0004.MOV', position: at(43.695, 7.265), date: '2018-05-01T12:00:00' },
  { path: '/trips/DCIM/IMG_0005.MOV', position: at(40.6602, -73.969), date: '2020-06-30T12:00:00' },
  { path: '/trips/DCIM/IMG_0006.MOV', position: at(69.6496, 18.956) },
  { path: '/trips/DCIM/IMG_0007.MOV', position: at(19.4326, -99.1332) },
  { path: '/trips/DCIM/IMG_0008.MOV', position: at(25.706, -80.352) },
  { path: '/trips/Lisbon/C0001.MP4', date: '2019-06-15T10:00:00' },
]);
const NO_POSITION = 9;
const sorted = (ids: Iterable<number>) => [...ids].sort((a, b) => a - b);

describe('places and dates', () => {
  test.for<[string, number[], string]>([
    ['Lisbon 2019', [LISBON], ''],
    ['lisbon', [LISBON, BELEM], ''],
    ['tram in Lisbon', [LISBON, BELEM], 'tram'],
    ['wide shot in lisbon at night', [LISBON, BELEM], 'wide shot at night'],
    ['all my footage shot in Portugal', [LISBON, BELEM, PORTO], ''],
    ['Lisbon tram, June 2019', [LISBON], 'tram'],
    ['Porto, Portugal', [PORTO], ''],
    ['bridges in Lisbon and Porto', [LISBON, BELEM, PORTO], 'bridges'],
    ['nice view in Lisbon', [LISBON, BELEM], 'nice view'],
    ['"Porto is lovely" in Lisbon', [LISBON, BELEM], '"Porto is lovely"'],
    ['Porto 2021', [], ''],
    ['taxi in New York', [BROOKLYN], 'taxi'],
    ['flags in the USA', [BROOKLYN, SUNSET_FLORIDA], 'flags'],
    ['Florida', [SUNSET_FLORIDA], ''],
    ['snow near Tromso', [TROMSO], 'snow'],
    ['Mexico', [MEXICO_CITY], ''],
    ['Europe', [LISBON, BELEM, PORTO, NICE, TROMSO], ''],
    ['beach, June 2019', [LISBON, NO_POSITION], 'beach'],
    ['beach in June', [LISBON, BROOKLYN, NO_POSITION], 'beach'],
    ['the 14th of June 2019', [LISBON], ''],
    ['cake on Jun 15, 2019', [NO_POSITION], 'cake'],
    ['2019-08-20 river', [PORTO], 'river'],
    ['boats before 2019', [NICE], 'boats'],
    ['boats after June 2020', [BELEM], 'boats'],
    ['2020-2021', [BELEM, BROOKLYN], ''],
    ['between 2018 and June 2019', [LISBON, NICE, NO_POSITION], ''],
    ['July to September 2019', [PORTO], ''],
    ['August to June 2020', [PORTO, BROOKLYN], ''],
  ])('%s', async ([query, assets, rest]) => {
    const { shoot } = await travels.read(query);
    expect({ ...shoot, assets: sorted(shoot?.assets ?? []) }).toEqual({ assets, rest, certain: true });
  });

  test.for([
    'reading a book',
    'tram in Paris',
    'desert in New Mexico',
    'June 2018',
    'people march and we may follow',
    '"Lisbon 2019"',
    'constructor 2019-13-45',
    '',
    '?!',
  ])('%j names no place or date of this footage', async (query) => {
    expect((await travels.read(query)).shoot).toBeUndefined();
  });

  test.for(['nice view', 'Nice view', 'sunset', 'a boat at sunset', 'slate 2020'])(
    '%j is doubtful',
    async (query) => {
      expect((await travels.read(query)).shoot?.certain).toBe(false);
    },
  );

  test('only footage in scope counts', async () => {
    expect((await travels.read('nice view', new Set([LISBON]))).shoot).toBeUndefined();
    expect((await travels.read('Portugal', new Set([PORTO, NICE]))).shoot?.assets).toEqual(new Set([PORTO]));
  });

  test('each file says why, and a folder stands in for a position', async () => {
    const clues = await travels.read('tram lisbon 2019');
    expect(clues.reasonsOf(LISBON)).toEqual([
      { kind: 'place', text: 'Lisbon', start: 0, end: 10 },
      { kind: 'date', text: '2019-06-14', start: 0, end: 10 },
    ]);
    expect(clues.reasonsOf(NO_POSITION).map(({ kind, text }) => [kind, text])).toEqual([
      ['date', '2019-06-15'],
      ['name', 'Lisbon'],
    ]);
    expect(clues.names).toEqual([{ assets: new Set([NO_POSITION]), rest: 'tram', share: 2 / 3 }]);
    expect(clues.reasonsOf(NICE)).toEqual([]);
  });
});

describe('names', () => {
  const clues = footage([
    { path: '/Volumes/Harbour/Interviews/mariaSilva_take03.mov' },
    { path: '/Volumes/Harbour/Interviews/mckenzie-take4.mov' },
    { path: '/Volumes/Harbour/DCIM/100CANON/MVI_0003.MOV' },
    { path: '/Volumes/Harbour/B-roll/BBCNews dogs 東京駅.mp4' },
  ]);

  test.for<[string, [number[], string][]]>([
    ['Maria talks about money', [[[1], 'talks about money']]],
    [
      'interview with Maria',
      [
        [[1], ''],
        [[2], 'with Maria'],
      ],
    ],
    [
      'take 3',
      [
        [[1], ''],
        [[2], '3'],
      ],
    ],
    ['McKenzie', [[[2], '']]],
    ['MVI_0003', [[[3], '']]],
    ['a dog on the news', [[[4], '']]],
    ['東京', [[[4], '']]],
    ['3 boats', []],
    ['harbour', []],
    ['canon DCIM mov', []],
    ['plan b', []],
  ])('%s', async ([query, expected]) => {
    const found = (await clues.read(query)).names.map(({ assets, rest }) => [sorted(assets), rest]);
    expect(found).toEqual(expected);
  });

  test('the reason is the name that holds the word', async () => {
    expect((await clues.read('silva')).reasonsOf(1)[0]?.text).toBe('mariaSilva_take03.mov');
    expect((await clues.read('interview')).reasonsOf(1)[0]?.text).toBe('Interviews');
  });
});

describe('as files come and go', () => {
  const { assets, read } = footage([
    {
      path: ['/card/tram.mov', '/backup/tram.mov'],
      position: at(38.7139, -9.1334),
      date: '2019-06-14T17:03:20',
    },
    { path: '/card/ferry.mov' },
    { path: '/card/other.mov' },
    { path: '/card/spare.mov' },
  ]);
  const named = async (query: string) => (await read(query)).names.flatMap((group) => sorted(group.assets));
  const record = (path: string, assetId: number | null, folderBorn?: number) =>
    assets.recordFile({ path: resolve(path), size: 1, modified: 0, assetId, failure: null, folderBorn });

  test('their names, places and dates follow', async () => {
    expect(await named('backup')).toEqual([1]);
    record('/backup/tram.mov', 3);
    expect([await named('backup'), await named('tram')]).toEqual([[3], [1, 3]]);

    record('/sorted/boat.mov', 2);
    assets.forgetFile(resolve('/card/ferry.mov'));
    expect([await named('ferry'), await named('boat')]).toEqual([[], [2]]);

    // Another card in the same place leaves the footage offline under its old name.
    record('/card/tram.mov', 3, 5);
    expect(await named('tram')).toEqual([1, 3]);
    expect((await read('Lisbon 2019')).shoot?.assets).toEqual(new Set([1]));

    // One that was saved over, or removed, is not found.
    record('/sorted/boat.mov', 3);
    assets.remove(1);
    expect([await named('boat'), await named('tram')]).toEqual([[3], [3]]);
    expect((await read('Lisbon 2019')).shoot).toBeUndefined();
  });
});

test('any query is read without failing, and gives shares that are shares', async () => {
  const word = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 3 }),
    fc.constantFrom(
      ...'Lisbon nice in of the to between and before June 14 2019 2019-06 - " IMG 0001 ２０１９'.split(' '),
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word, { maxLength: 90, size: 'max' }), async (words) => {
      const { names, reasonsOf } = await travels.read(words.join(' '));
      for (const { share, assets } of names) {
        expect(share > 0 && share <= 1).toBe(true);
        for (const id of assets) expect(reasonsOf(id).map(({ kind }) => kind)).toContain('name');
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
