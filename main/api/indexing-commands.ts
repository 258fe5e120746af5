import { z } from 'zod';
import { CHANNELS, STAGE_NAMES } from '../base/evidence.ts';
import { place } from '../base/path-schemas.ts';
import { rootFinder } from '../base/paths.ts';
import { SPEECH_SIZES } from '../base/settings.ts';
import { isProblem, type Problem } from '../library/status.ts';
import { prepareSearch } from '../search/prepare.ts';
import { command } from './command.ts';
import { assetName, nothing } from './schemas.ts';

const pausing = (paused: boolean) =>
  command({
    input: nothing,
    run(_, { library }) {
      library.queue.set('paused', paused);
      return { paused };
    },
  });

export const indexingCommands = {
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
        const failed = library.overview
          .unfinished()
          .filter(({ assetId, failure }) => failure && ids.has(assetId));
        for (const { path } of unread) library.assets.forgetFile(path);
        for (const { id } of failed) library.analyses.fail(id, null);
        // A stage that has finished without an optional model does not run again, and would report it for ever.
        if (paths.length === 0)
          for (const channel of STAGE_NAMES) library.queue.note(channel, 'lacking', null);
        library.queue.interrupt();
        return { retried: unread.length + new Set(failed.map(({ assetId }) => assetId)).size };
      });
    },
  }),
};
