import { resolve } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { validate } from '../../../main/base/validate.ts';
import { addFilterOptions, filtersFrom } from '../../../main/cli/filter-options.ts';
import { filterChoicesOf } from '../../../main/search/filter-choices.ts';
import { filtersSchema, scopeOf } from '../../../main/search/filters.ts';
import { describedAssets, storesOf } from '../../support/described-assets.ts';

const assets = describedAssets([
  { path: '/film/Day 1/A001.mov', date: '2019-06-14T23:59:59', camera: 'Sony FX3', seconds: 30 },
  { path: '/film/Day 10/A002.mov', date: '2019-07-01T00:00:00', camera: 'Sony FX3', seconds: 90 },
  {
    path: '/film/Day 1/phone/IMG_1.MOV',
    date: '2020-01-01',
    camera: 'Apple iPhone 15',
    video: { rotation: 90 },
  },
  { path: ['/film/Day 2/Cafe\u0301.wav', '/film/Day 1 spare/copy.wav'], video: null, seconds: 4000 },
  { path: '/posts/square.mp4', video: { width: 540, height: 1080, pixelAspect: { num: 2, den: 1 } } },
]);

/** The assets that pass the filters given by these command-line arguments. */
function passing(...args: string[]): number[] | undefined {
  const command = addFilterOptions(new Command().exitOverride().configureOutput({ writeErr: () => {} }));
  const filters = validate(
    filtersSchema,
    filtersFrom(command.parse(args, { from: 'user' }).opts()),
    'search',
  );
  const scope = scopeOf(storesOf(assets), filters);
  return scope && [...scope];
}

describe('filters', () => {
  test.for<[string[], number[] | undefined]>([
    [[], undefined],
    [['--name', ' '], undefined],
    [
      ['--in', '/film/Day 1'],
      [1, 3],
    ],
    [
      ['--in', '/film/Day 1/', '--in', '/posts/square.mp4'],
      [1, 3, 5],
    ],
    [['--in', '/film/Day 2/Café.wav'], [4]],
    [['--in', '/film/Day 1 spare'], [4]],
    [
      ['--in', '/'],
      [1, 2, 3, 4, 5],
    ],
    [['--in', '/fil'], []],
    [
      ['--name', 'a00'],
      [1, 2],
    ],
    [['--name', 'CAFÉ'], [4]],
    [['--name', 'Day'], []],
    [
      ['--shot', '2019'],
      [1, 2],
    ],
    [['--shot', '2019/6/14'], [1]],
    [['--shot', '..2019-06'], [1]],
    [
      ['--shot', '2019-06-15..'],
      [2, 3],
    ],
    [['--shot', '2019-07..2019'], [2]],
    [['--camera', 'iphone'], [3]],
    [
      ['--min-length', '1:30'],
      [2, 4],
    ],
    [['--min-length', '1:00:00'], [4]],
    [['--min-length', '30', '--max-length', '1m29.5s'], [1]],
    [['--min-length', '1.1h', '--max-length', '67 min'], [4]],
    [['--orientation', 'portrait'], [3]],
    [['--orientation', 'square'], [5]],
    [['--orientation', 'landscape', '--shot', '2019-07', '--camera', 'sony'], [2]],
  ])('%j passes %j', ([args, expected]) => {
    expect(passing(...args)).toEqual(expected);
  });

  test.for([
    ['--shot', '01/02/2019', 'year first'],
    ['--shot', '2019-02-30', 'real date'],
    ['--shot', '..', 'real date'],
    ['--shot', '2020..2019', 'first date is after the last'],
    ['--min-length', '1:75', 'clock time'],
    ['--min-length', '-3', 'clock time'],
    ['--max-length', '', 'clock time'],
    ['--max-length', '1,5', 'clock time'],
    ['--orientation', 'wide', 'landscape, portrait, square'],
  ])('%s %j is refused', ([option, value, message]) => {
    expect(() => passing(option!, value!)).toThrow(message);
  });

  test('lengths the wrong way round, and relative paths, are refused', () => {
    expect(() => passing('--min-length', '2m', '--max-length', '1m')).toThrow('least length');
    expect(() => validate(filtersSchema, { in: ['film'] }, 'search')).toThrow('absolute path');
  });
});

test('the choices are the cameras, folders and dates that the library holds', () => {
  expect(filterChoicesOf(assets, new Set([resolve('/film'), resolve('/posts/square.mp4')]))).toEqual({
    cameras: [
      { name: 'Sony FX3', files: 2 },
      { name: 'Apple iPhone 15', files: 1 },
    ],
    folders: Object.entries({
      '/film': 4,
      '/film/Day 1': 2,
      '/film/Day 1/phone': 1,
      '/film/Day 1 spare': 1,
      '/film/Day 2': 1,
      '/film/Day 10': 1,
      '/posts': 1,
    }).map(([path, files]) => ({ path: resolve(path), files })),
    dates: { first: '2019-06-14', last: '2020-01-01' },
  });
  expect(filterChoicesOf([], new Set())).toEqual({ cameras: [], folders: [] });
});
