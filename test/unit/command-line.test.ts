import { expect, test } from 'vitest';
import { table } from '../../main/cli/format.ts';
import { parseSeconds } from '../../main/cli/values.ts';
import { openLibrary } from '../../main/library/library.ts';
import type { LibraryStatus } from '../../main/library/status.ts';
import { rushes, rushesJson } from '../support/command-line.ts';
import { scratchFolders } from '../support/scratch.ts';

const scratch = scratchFolders();

test('a time is read as seconds, a clock time or units', () => {
  expect(['90', '1:30', '1m30s', '0:01:30', '.5', '12.'].map(parseSeconds)).toEqual([
    90, 90, 90, 90, 0.5, 12,
  ]);
  for (const wrong of ['', '-1', '1,5', '00:00:01:12'])
    expect(() => parseSeconds(wrong)).toThrow('Give seconds');
});

test('a mistyped number is refused by the name of its argument', () => {
  const { status, stderr } = rushes('tutorials', 'remove', 'grade');
  expect(status).toBe(2);
  expect(stderr).toMatch(/'grade' is invalid for argument 'tutorial'\. Give a whole number/);
});

test('a table lines its columns up as a terminal shows them, however many rows it has', () => {
  const rows = [
    ['東京.mov', 12, ''],
    ['cafe\u0301\tA.mov', 3, 'offline'],
  ];
  expect(table(['File', 'Length', ''], rows).split('\n')).toEqual([
    'File        Length',
    '東京.mov    12',
    'cafe\u0301 A.mov  3       offline',
  ]);
  const many = Array.from({ length: 200_000 }, (_, n) => [n, 'x']);
  expect(table([], many).split('\n').at(1)).toBe('1       x');
});

test('a search of an empty library says that it is empty', () => {
  const { status, stderr } = rushes('search', 'a dog', '--library', scratch());
  expect(status).toBe(0);
  expect(stderr).toContain('The library is empty');
});

test('retrying clears the report of a model that a finished stage did without', () => {
  const folder = scratch();
  using library = openLibrary(folder);
  library.queue.note('speech', 'lacking', 'The voice detector could not be downloaded.');
  const lacking = () =>
    rushesJson<LibraryStatus>('status', '--library', folder).channels.flatMap((each) => each.lacking ?? []);
  expect(lacking()).toHaveLength(1);
  rushesJson('retry', '--library', folder);
  expect(lacking()).toEqual([]);
});
