import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileClues } from '../../../main/search/file-clues.ts';
import { byId, describedAssets } from '../../support/described-assets.ts';

const at = (latitude: number, longitude: number) => ({ latitude, longitude });
const [LISBON, BELEM, PORTO, NICE, BROOKLYN, TROMSO, MEXICO_CITY, SUNSET_FLORIDA] = [1, 2, 3, 4, 5, 6, 7, 8];
const travels = await FileClues.of(
  byId(
    describedAssets([
      { path: '/trips/DCIM/IMG_0001.MOV', position: at(38.7139, -9.1334), date: '2019-06-14T17:03:20' },
      { path: '/trips/DCIM/IMG_0002.MOV', position: at(38.6916, -9.216), date: '2021-03-02T09:00:00' },
      { path: '/trips/DCIM/IMG_0003.MOV', position: at(41.1406, -8.611), date: '2019-08-20T12:00:00' },
      { path: '/trips/DCIM/IMG_0004.MOV', position: at(43.695, 7.265), date: '2018-05-01T12:00:00' },
      { path: '/trips/DCIM/IMG_0005.MOV', position: at(40.6602, -73.969), date: '2020-06-30T12:00:00' },
      { path: '/trips/DCIM/IMG_0006.MOV', position: at(69.6496, 18.956) },
      { path: '/trips/DCIM/IMG_0007.MOV', position: at(19.4326, -99.1332) },
      { path: '/trips/DCIM/IMG_0008.MOV', position: at(25.706, -80.352) },
      { path: '/trips/Lisbon/C0001.MP4', date: '2019-06-15T10:00:00' },
    ]),
  ),
);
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
  ])('%s', ([query, assets, rest]) => {
    const { shoot } = travels.read(query, undefined);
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
  ])('%j names no place or date of this footage', (query) => {
    expect(travels.read(query, undefined).shoot).toBeUndefined();
  });

  test.for(['nice view', 'Nice view', 'sunset', 'a boat at sunset', 'slate 2020'])(
    '%j is doubtful',
    (query) => {
      expect(travels.read(query, undefined).shoot?.certain).toBe(false);
    },
  );

  test('only footage in scope counts', () => {
    expect(travels.read('nice view', new Set([LISBON])).shoot).toBeUndefined();
    expect(travels.read('Portugal', new Set([PORTO, NICE])).shoot?.assets).toEqual(new Set([PORTO]));
  });

  test('each file says why, and a folder stands in for a position', () => {
    const clues = travels.read('tram lisbon 2019', undefined);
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

describe('names', async () => {
  const clues = await FileClues.of(
    byId(
      describedAssets([
        { path: '/Volumes/Harbour/Interviews/mariaSilva_take03.mov' },
        { path: '/Volumes/Harbour/Interviews/mckenzie-take4.mov' },
        { path: '/Volumes/Harbour/DCIM/100CANON/MVI_0003.MOV' },
        { path: '/Volumes/Harbour/B-roll/BBCNews dogs 東京駅.mp4' },
      ]),
    ),
  );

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
  ])('%s', ([query, expected]) => {
    const found = clues.read(query, undefined).names.map(({ assets, rest }) => [sorted(assets), rest]);
    expect(found).toEqual(expected);
  });

  test('the reason is the name that holds the word', () => {
    expect(clues.read('silva', undefined).reasonsOf(1)[0]?.text).toBe('mariaSilva_take03.mov');
    expect(clues.read('interview', undefined).reasonsOf(1)[0]?.text).toBe('Interviews');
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
    fc.property(fc.array(word, { maxLength: 90, size: 'max' }), (words) => {
      const { names, reasonsOf } = travels.read(words.join(' '), undefined);
      for (const { share, assets } of names) {
        expect(share > 0 && share <= 1).toBe(true);
        for (const id of assets) expect(reasonsOf(id).map(({ kind }) => kind)).toContain('name');
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
