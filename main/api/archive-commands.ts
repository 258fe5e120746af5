import { z } from 'zod';
import { place } from '../base/path-schemas.ts';
import { prepareSearch } from '../search/prepare.ts';
import { command } from './command.ts';

const destination = { output: place, replace: z.boolean().default(false) };

export const archiveCommands = {
  /** Saves the analysis of the footage in a folder as one file, for other libraries to merge. */
  saveAnalysis: command({
    input: z.strictObject({ folder: place, ...destination }),
    background: true,
    run: async ({ folder, ...to }, { library }, job) =>
      (await import('../archives/shared-analysis.ts')).saveAnalysis(library, folder, to, job),
  }),

  /** Merges such a file by content. `at` is where its folder is on this computer, if Rushes cannot tell. */
  mergeAnalysis: command({
    input: z.strictObject({ file: place, at: place.optional() }),
    background: true,
    async run({ file, at }, { library, models }, job) {
      const { mergeAnalysis } = await import('../archives/shared-analysis.ts');
      const merged = await mergeAnalysis(library, file, at, job);
      return { ...merged, notes: await prepareSearch(library, models, job) };
    },
  }),

  /** Saves the whole library, with all that the user made and the settings, as one file. */
  backUp: command({
    input: z.strictObject(destination),
    background: true,
    run: async (to, { library }, job) => (await import('../archives/backup.ts')).backUp(library, to, job),
  }),

  /** Adds whatever a backup has and the library lacks. */
  restore: command({
    input: z.strictObject({ file: place }),
    background: true,
    async run({ file }, { library, models }, job) {
      const restored = await (await import('../archives/backup.ts')).restore(library, file, job);
      return { ...restored, notes: await prepareSearch(library, models, job) };
    },
  }),
};
