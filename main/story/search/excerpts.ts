import { basename } from 'node:path';
import type { Models } from '../../../native-models/models.ts';
import type { Job } from '../../base/job.ts';
import { locate } from '../../library/assets.ts';
import type { Library } from '../../library/library.ts';
import { overlapOf, type Range } from '../../time/ranges.ts';
import type { Entry } from '../screenplay/entries.ts';
import { screenplayOf } from '../screenplay/screenplay.ts';

/** Entries that follow each other in one file's screenplay. */
export interface Excerpt {
  assetId: number;
  file: string;
  entries: Entry[];
}

export interface Place extends Range {
  assetId: number;
}

/** Entries are taken in rings around a place. A nearer ring of a lesser place comes before a far one of the best. */
const RINGS = [3, 8, 20, 60];
const MOST_PLACES = 12;

/**
 * As much of the screenplays as `fits`, from around `places`, which are best first. A short file is so given
 * whole, and a long one or a library by its likeliest parts.
 */
export async function excerptsAround(
  { library, models }: { library: Library; models: Models },
  places: Place[],
  fits: (excerpts: Excerpt[]) => boolean,
  job: Job,
): Promise<Excerpt[]> {
  const files = new Map<number, Excerpt>();
  const rings: { cost: number; entries: Entry[] }[] = [];
  for (const [rank, place] of places.slice(0, MOST_PLACES).entries()) {
    const { assetId } = place;
    if (!files.has(assetId)) {
      const file = basename(locate(library.assets.get(assetId)!).path);
      files.set(assetId, { assetId, file, ...(await screenplayOf(library, models, assetId, job)) });
    }
    const { entries } = files.get(assetId)!;
    const starting = entries.findIndex(({ start }) => start >= place.start);
    const centre = starting >= 0 ? starting : entries.findLastIndex((entry) => overlapOf(entry, place) > 0);
    for (const [ring, reach] of RINGS.entries())
      rings.push({
        cost: rank + 2 * ring,
        entries: entries.slice(Math.max(0, centre - reach), centre + reach + 1),
      });
  }

  const excerptsOf = (taken: Set<Entry>) =>
    [...files.values()].flatMap(({ assetId, file, entries }) => {
      const runs: Excerpt[] = [];
      for (const [n, entry] of entries.entries()) {
        if (!taken.has(entry)) continue;
        if (!taken.has(entries[n - 1]!)) runs.push({ assetId, file, entries: [] });
        runs.at(-1)!.entries.push(entry);
      }
      return runs;
    });
  let taken = new Set<Entry>();
  for (const { entries } of rings.sort((a, b) => a.cost - b.cost)) {
    const wider = taken.union(new Set(entries));
    if (wider.size > taken.size && fits(excerptsOf(wider))) taken = wider;
  }
  return excerptsOf(taken);
}
