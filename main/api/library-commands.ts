import { existsSync } from 'node:fs';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { CHANNELS } from '../base/evidence.ts';
import { absolutePath, SPEECH_SIZES } from '../base/settings.ts';
import { command } from './command.ts';

export const libraryCommands = {
  /** Indexes files and folders. With no paths, looks again at all that were added and finishes what is left. */
  add: command({
    input: z.strictObject({
      paths: z.array(absolutePath).default([]),
      only: z.array(z.enum(CHANNELS)).min(1).optional(),
      speechModel: z.enum(SPEECH_SIZES).optional(),
    }),
    background: true,
    async run({ paths, ...request }, { library }, job) {
      const missing = paths.find((path) => !existsSync(path));
      if (missing) throw new RushesError('not-found', `${missing} does not exist.`);
      for (const path of paths) library.assets.addSource(path);
      const { scan } = await import('../indexing/scan.ts');
      const { index } = await import('../indexing/indexer.ts');
      const { assetIds, failures } = await scan(
        library,
        paths.length > 0 ? paths : library.assets.sources(),
        job,
      );
      const result = await index(library, { assetIds, ...request }, job);
      return { ...result, assets: assetIds.size, failures: [...failures, ...result.failures] };
    },
  }),

  transcript: command({
    input: z.strictObject({ file: absolutePath }),
    run({ file }, { library }) {
      const asset = library.assets.atPath(file);
      if (!asset) throw new RushesError('not-found', `${file} is not in the library. Add it first.`);
      const lines = library.evidence.of(asset.id, 'speech');
      const words = lines
        .flatMap((line) => line.words ?? [])
        .map((word) => ({ ...word, text: word.text.trim() }));
      return { lines, words };
    },
  }),
};
