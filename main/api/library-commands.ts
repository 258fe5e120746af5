import { z } from 'zod';
import { bytesIn } from '../base/disk-use.ts';
import { cacheFolder } from '../base/folders.ts';
import { place } from '../base/path-schemas.ts';
import { driveOf } from '../base/paths.ts';
import { locate } from '../library/assets.ts';
import { gapsIn, statusOf } from '../library/status.ts';
import { listFiles } from '../search/file-list.ts';
import { filtersSchema } from '../search/filters.ts';
import { command } from './command.ts';
import { nothing } from './schemas.ts';

export const libraryCommands = {
  /** Adds files and folders without indexing them, for a `watch` to pick up. */
  addSources: command({
    input: z.strictObject({ paths: z.array(place).min(1) }),
    async run({ paths }, { library }) {
      (await import('../indexing/sources.ts')).addSources(library, paths);
      return {};
    },
  }),

  status: command({ input: nothing, run: (_, { library }) => statusOf(library) }),

  /** Why a search may have found nothing. */
  gaps: command({ input: nothing, run: (_, { library }) => gapsIn(library) }),

  /** A page of the library's footage in order of path, within `folder` if one is given. */
  browse: command({
    input: z.strictObject({
      folder: place.optional(),
      filters: filtersSchema.optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).optional(),
    }),
    // Another process may remove an asset at any time.
    run: ({ offset, limit = Infinity, ...wanted }, { library }) =>
      library.atOneInstant(() => {
        const files = listFiles(library, wanted);
        const twins = Map.groupBy(library.notices.all(), ({ original }) => original);
        const assets = files.slice(offset, offset + limit).map(({ listing: { id } }) => {
          const asset = library.assets.named(id);
          const { path: file, online } = locate(asset);
          const { media, audioChoice, paths } = asset;
          const copies = paths.filter((path) => path !== file);
          const folded = paths.flatMap((path) => twins.get(path) ?? []).map(({ path }) => path);
          return { id, file, online, drive: driveOf(file), media, audioChoice, copies, folded };
        });
        return { total: files.length, assets };
      }),
  }),

  /** The same footage, all at once, for the window's grid. Columns cross between processes far faster than objects. */
  fileList: command({
    input: z.strictObject({ filters: filtersSchema.optional() }),
    run(wanted, { library }) {
      const files = listFiles(library, wanted);
      return {
        assetIds: Uint32Array.from(files, ({ listing }) => listing.id),
        durations: Float64Array.from(files, ({ listing }) => listing.media.duration),
        // No path has this character, and one text crosses faster than many.
        paths: files.map(({ path }) => path).join('\0'),
      };
    },
  }),

  /** Finds offline footage in the file or folder `to`, by its content. */
  relink: command({
    input: z.strictObject({ to: place }),
    run: async ({ to }, { library }, job) => (await import('../indexing/relink.ts')).relink(library, to, job),
  }),

  /** Takes files and folders out of the library. Nothing on the disk is touched, and cut lists keep their clips. */
  remove: command({
    input: z.strictObject({ paths: z.array(place).min(1) }),
    run: async ({ paths }, { library }) => ({
      removed: (await import('../indexing/sources.ts')).removeSources(library, paths),
    }),
  }),

  /** In bytes. The cache holds models and whatever else can be made again. */
  diskUse: command({
    input: nothing,
    run: (_, { library }) => ({
      library: { folder: library.folder, bytes: bytesIn(library.folder) },
      cache: { folder: cacheFolder(), bytes: bytesIn(cacheFolder()) },
    }),
  }),
};
