import type { Library } from '../library/library.ts';
import type { Listing, Listings } from '../library/overview.ts';
import { type Filters, scopeOf, withinAny } from './filters.ts';

interface ListedFile {
  listing: Listing;
  path: string;
}

const sorted = new WeakMap<Listings, ListedFile[]>();

function inOrder(listings: Listings): ListedFile[] {
  if (!sorted.has(listings)) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const files = [...listings.values()].flatMap((listing) =>
      listing.paths.map((path) => ({ listing, path })),
    );
    sorted.set(
      listings,
      files.sort((a, b) => compare(a.path, b.path)),
    );
  }
  return sorted.get(listings)!;
}

/** The footage in order of path, each asset once. It asks nothing of the disk. */
export function listFiles(
  library: Library,
  { folder, filters = {} }: { folder?: string; filters?: Filters },
): ListedFile[] {
  const isWithin = folder ? withinAny([folder]) : () => true;
  const scope = scopeOf(library, filters);
  const passedOver = library.tutorials.assetIds();
  return inOrder(library.overview.listings()).filter(({ listing: { id, paths }, path }) => {
    if (!isWithin(path) || passedOver.has(id) || scope?.has(id) === false) return false;
    if (paths.length > 1) passedOver.add(id);
    return true;
  });
}
