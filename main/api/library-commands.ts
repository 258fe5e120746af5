import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { CHANNELS, STAGE_NAMES } from '../base/evidence.ts';
import { cacheFolder } from '../base/folders.ts';
import { place } from '../base/path-schemas.ts';
import { driveOf, rootFinder } from '../base/paths.ts';
import { SPEECH_SIZES } from '../base/settings.ts';
import { locate } from '../library/assets.ts';
import { bytesIn, isProblem, type Problem, statusOf } from '../library/status.ts';
import { filtersSchema, scopeOf } from '../search/filters.ts';
import { prepareSearch } from '../search/prepare.ts';
import { command } from './command.ts';
import { assetName, transcriptCommands } from './transcript-commands.ts';

const nothing = z.strictObject({});

const pausing = (paused: boolean) =>
  command({
    input: nothing,
    run(_, { library }) {
      library.queue.set('paused', paused);
      return { paused };
    },
  });

export const libraryCommands = {
  ...transcriptCommands,

  /** Indexes files and folders. With no paths, looks again at all that were added and finishes what is left. */
  add: command({
    input: z.strictObject({
      paths: z.array(place).default([]),
      only: z.array(z.enum(STAGE_NAMES)).min(1).optional(),
      speechModel: z.enum(SPEECH_SIZES).optional(),
    }),
    background: true,
    async run({ paths, ...request }, { library, models }, job) {
      const [{ addSources }, { scan }, { index }] = await Promise.all([
        import('../indexing/sources.ts'),
        import('../indexing/scan.ts'),
        import('../indexing/indexer.ts'),
      ]);
      addSources(library, paths);
      const { assetIds, notices } = await scan(
        library,
        paths.length > 0 ? paths : library.assets.sources(),
        job,
      );
      const { indexed, interrupted, lacking } = await index(library, { assetIds, ...request }, job);

      const problems: Problem[] = notices.filter(isProblem);
      for (const path of interrupted) {
        problems.push({
          path,
          kind: 'failed',
          reason: 'It went offline or changed while it was being read. What was done is kept.',
        });
      }
      const unfinished = library.overview
        .unfinished()
        .filter(({ assetId, channel }) => assetIds.has(assetId) && (request.only?.includes(channel) ?? true));
      for (const { assetId, channel, failure } of unfinished) {
        if (failure)
          problems.push({
            path: library.assets.named(assetId).paths[0]!,
            kind: 'failed',
            reason: failure,
            channel,
          });
      }
      const isSearchable = (id: number) => library.overview.hasEvidence(id, request.only ?? CHANNELS);
      const hasFailed = problems.length + unfinished.length > 0 && !assetIds.values().some(isSearchable);
      const unavailable = Array.from(lacking, ([reason, channel]) => ({ channel, reason }));
      const notes = await prepareSearch(library, models, job);
      return {
        assets: assetIds.size,
        indexed: indexed.size,
        failures: problems,
        unavailable,
        notes,
        hasFailed,
      };
    },
  }),

  /** Adds files and folders without indexing them, for a `watch` to pick up. */
  addSources: command({
    input: z.strictObject({ paths: z.array(place).min(1) }),
    async run({ paths }, { library }) {
      (await import('../indexing/sources.ts')).addSources(library, paths);
      return {};
    },
  }),

  /** Finishes what is left, then keeps the library indexed as its folders change. It ends when it is cancelled. */
  watch: command({
    input: nothing,
    background: true,
    async run(_, { library, models }, job) {
      const { keepIndexed } = await import('../indexing/watch.ts');
      await keepIndexed(library, job, () => prepareSearch(library, models, job));
      return {};
    },
  }),

  status: command({ input: nothing, run: (_, { library }) => statusOf(library) }),

  /** A page of the library's footage in order of path, within `folder` if one is given. */
  browse: command({
    input: z.strictObject({
      folder: place.optional(),
      filters: filtersSchema.optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).optional(),
    }),
    run({ folder, filters, offset, limit = Infinity }, { library }) {
      const isWithin = folder ? rootFinder([folder]) : () => true;
      const scope = filters && scopeOf(library.assets.all(), filters);
      const { compare } = new Intl.Collator(undefined, { numeric: true });
      const tutorials = library.tutorials.assetIds();
      const places = library.overview
        .places()
        .filter(([id, path]) => isWithin(path) && !tutorials.has(id) && (scope?.has(id) ?? true))
        .sort((a, b) => compare(a[1], b[1]));
      const ids = [...new Set(places.map(([id]) => id))];
      const twins = Map.groupBy(library.notices.all(), ({ original }) => original);
      const assets = ids.slice(offset, offset + limit).map((id) => {
        const asset = library.assets.named(id);
        const { path: file, online } = locate(asset);
        const { media, audioChoice, paths } = asset;
        const copies = paths.filter((path) => path !== file);
        const folded = paths.flatMap((path) => twins.get(path) ?? []).map(({ path }) => path);
        return { id, file, online, drive: driveOf(file), media, audioChoice, copies, folded };
      });
      return { total: ids.length, assets };
    },
  }),

  pause: pausing(true),
  resume: pausing(false),

  /** Gentle indexing takes one file at a time, on a quarter of the cores, at the lowest priority. */
  gentle: command({
    input: z.strictObject({ on: z.boolean() }),
    run({ on }, { library }) {
      library.queue.set('gentle', on);
      return { gentle: on };
    },
  }),

  /** Puts footage at the front of the queue, for all its stages. */
  prioritise: command({
    input: z.strictObject({ files: z.array(assetName).min(1) }),
    run({ files }, { library }) {
      library.queue.bringForward(files.map((file) => library.assets.named(file).id));
      return {};
    },
  }),

  /** Puts what failed in or under `paths`, or anywhere, back in the queue, for `watch` or the next `add`. */
  retry: command({
    input: z.strictObject({ paths: z.array(place).default([]) }),
    run({ paths }, { library }) {
      const isMeant = paths.length > 0 ? rootFinder(paths) : () => true;
      return library.atomically(() => {
        const files = library.assets.files().filter(({ path }) => isMeant(path));
        const ids = new Set(files.map(({ assetId }) => assetId));
        const unread = files.filter(({ failure }) => failure);
        const failed = library.analyses.all().filter(({ assetId, failure }) => failure && ids.has(assetId));
        for (const { path } of unread) library.assets.forgetFile(path);
        for (const { id } of failed) library.analyses.fail(id, null);
        library.queue.interrupt();
        return { retried: unread.length + new Set(failed.map(({ assetId }) => assetId)).size };
      });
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

  /** Has a file's speech transcribed from one track or channel. Without a track, Rushes chooses. */
  chooseAudio: command({
    input: z.strictObject({
      file: assetName,
      track: z.int().min(1).optional(),
      channel: z.int().min(1).optional(),
    }),
    run({ file, channel, track = channel && 1 }, { library }) {
      const { id, media } = library.assets.named(file);
      if (track && (media.audio[track - 1]?.channels ?? 0) < (channel ?? 1)) {
        const layout = media.audio.map((stream, n) => `track ${n + 1} has ${stream.channels}`).join(', ');
        throw new RushesError(
          'invalid-input',
          `There is no such sound in this file. Its channels: ${layout || 'none'}.`,
        );
      }
      library.assets.chooseAudio(id, track ? { track, channel } : undefined);
      library.queue.want([id]);
      return {};
    },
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
