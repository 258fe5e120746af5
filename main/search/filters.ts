import { isAbsolute, resolve, sep } from 'node:path';
import { z } from 'zod';
import { displaySize, type MediaInfo } from '../base/media-info.ts';
import type { AssetStore } from '../library/assets.ts';
import type { Listing, OverviewStore } from '../library/overview.ts';
import { isBetween, isPeriod } from '../time/calendar.ts';
import type { Scope } from './hit.ts';

export const ORIENTATIONS = ['landscape', 'portrait', 'square'] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

const period = z.string().refine(isPeriod, 'Expected a real year, month or day: 2019, 2019-06 or 2019-06-14');
const seconds = z.number().nonnegative();

/** A file must pass every filter. One that is empty or left out passes everything. */
export const filtersSchema = z
  .strictObject({
    /** Files and folders. A file must be, or lie within, one of them. */
    in: z.array(z.string().refine(isAbsolute, 'Expected an absolute path')),
    /** Part of the file's name, in any case. */
    name: z.string(),
    /** The first and the last year, month or day of shooting. */
    shotFrom: period,
    shotTo: period,
    /** Part of the camera's name, in any case. */
    camera: z.string(),
    /** The length of the file, not of the moment. */
    minSeconds: seconds,
    maxSeconds: seconds,
    orientation: z.enum(ORIENTATIONS),
  })
  .partial()
  .refine(
    ({ shotFrom = '', shotTo = '' }) => isBetween(shotFrom, '', shotTo),
    'The first date is after the last.',
  )
  .refine(
    ({ minSeconds = 0, maxSeconds = Infinity }) => minSeconds <= maxSeconds,
    'The least length is more than the greatest.',
  );

export type Filters = z.output<typeof filtersSchema>;

/** Sides that differ by less than this share look square. */
const SQUARE_TOLERANCE = 0.02;

function orientationOf({ video }: MediaInfo): Orientation | undefined {
  if (!video) return undefined;
  const { width, height } = displaySize(video);
  if (Math.abs(width / height - 1) < SQUARE_TOLERANCE) return 'square';
  return width > height ? 'landscape' : 'portrait';
}

/** macOS stores accents apart from their letters, and keyboards type them joined. */
const folded = (text: string) => text.normalize().toLowerCase();
const comparablePath = process.platform === 'linux' ? (path: string) => path.normalize() : folded;

/** A test of whether a path is one of `roots` or lies within one, whose cost does not grow with their number. */
export function withinAny(roots: string[]): (path: string) => boolean {
  const wanted = new Set(
    roots
      .map((root) => comparablePath(resolve(root)))
      .map((root) => (root.endsWith(sep) ? root.slice(0, -1) : root)),
  );
  const lengths = [...new Set([...wanted].map((root) => root.length))];
  return (original) => {
    const path = comparablePath(original);
    return lengths.some(
      (end) => (end === path.length || path[end] === sep) && wanted.has(path.slice(0, end)),
    );
  };
}

function testsOf(filters: Filters): ((asset: Listing) => boolean)[] {
  const { shotFrom, shotTo, minSeconds = 0, maxSeconds = Infinity } = filters;
  const [name, camera] = [folded(filters.name?.trim() ?? ''), folded(filters.camera?.trim() ?? '')];
  const tests: ((asset: Listing) => boolean)[] = [];
  if (minSeconds > 0 || maxSeconds < Infinity)
    tests.push(({ media }) => media.duration >= minSeconds && media.duration <= maxSeconds);
  if (shotFrom || shotTo)
    tests.push(
      ({ media: { shoot } }) => shoot?.date !== undefined && isBetween(shoot.date, shotFrom, shotTo),
    );
  if (camera) tests.push(({ media }) => folded(media.shoot?.camera ?? '').includes(camera));
  if (filters.in?.length) {
    const isWithin = withinAny(filters.in);
    tests.push(({ paths }) => paths.some(isWithin));
  }
  if (name)
    tests.push(({ paths }) =>
      paths.some((path) => folded(path.slice(path.lastIndexOf(sep) + 1)).includes(name)),
    );
  return tests;
}

/** The assets that pass `filters`. A file that does not give its date or camera fails a filter on that. */
export function scopeOf(
  { assets, overview }: { assets: Pick<AssetStore, 'all'>; overview: Pick<OverviewStore, 'listings'> },
  filters: Filters,
): Scope {
  const [tests, { orientation }] = [testsOf(filters), filters];
  if (tests.length === 0 && !orientation) return undefined;
  // Only a picture's shape needs whole assets.
  const candidates = orientation
    ? assets.all().filter(({ media }) => orientationOf(media) === orientation)
    : overview.listings().values();
  const scope = new Set<number>();
  for (const asset of candidates) if (tests.every((passes) => passes(asset))) scope.add(asset.id);
  return scope;
}
