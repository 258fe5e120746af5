import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Filters, type Orientation, ORIENTATIONS } from '../search/filters.ts';
import { isPeriod } from '../time/calendar.ts';
import { userPath } from './session.ts';
import { parseSeconds } from './values.ts';

export interface FilterOptions {
  in?: string[];
  name?: string;
  shot?: Pick<Filters, 'shotFrom' | 'shotTo'>;
  camera?: string;
  minLength?: number;
  maxLength?: number;
  orientation?: Orientation;
}

function parseDates(text: string): FilterOptions['shot'] {
  const ends = text.split('..').map((end) =>
    end
      .trim()
      .replace(/[/.]/g, '-')
      .replace(/-(\d)\b/g, '-0$1'),
  );
  const given = ends.filter((end) => end !== '');
  if (ends.length > 2 || given.length === 0 || !given.every(isPeriod)) {
    throw new InvalidArgumentError(
      'Give a real date with the year first (2019, 2019-06 or 2019-06-14), or a span (2019-06..2020, 2019.. or ..2019).',
    );
  }
  return { shotFrom: ends[0] || undefined, shotTo: ends.at(-1) || undefined };
}

export const IN_OPTION = [
  '--in <path>',
  'only this file or folder; may be repeated',
  (path: string, earlier: string[] = []) => [...earlier, userPath(path)],
] as const;

export function addFilterOptions(command: Command): Command {
  return command
    .option(...IN_OPTION)
    .option('--name <text>', 'only files with this in their name')
    .option('--shot <dates>', 'only files shot then: 2019, 2019-06-14, 2019-06..2020', parseDates)
    .option('--camera <text>', 'only files from a camera with this in its name')
    .option('--min-length <length>', 'only files at least this long: 90, 1:30, 1m30s', parseSeconds)
    .option('--max-length <length>', 'only files at most this long', parseSeconds)
    .addOption(new Option('--orientation <shape>', 'only pictures of this shape').choices(ORIENTATIONS));
}

export const filtersFrom = (options: FilterOptions): Filters => ({
  in: options.in,
  name: options.name,
  ...options.shot,
  camera: options.camera,
  minSeconds: options.minLength,
  maxSeconds: options.maxLength,
  orientation: options.orientation,
});
