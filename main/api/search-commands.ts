import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { CHANNELS } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import { absolutePath } from '../base/settings.ts';
import type { Library } from '../library/library.ts';
import type { Scope } from '../search/hit.ts';
import { command } from './command.ts';
import type { Workspace } from './workspace.ts';

const MOST_QUERY_CHARACTERS = 2000;
const MOST_MOMENTS = 10_000;

const query = z
  .string()
  .max(MOST_QUERY_CHARACTERS, `too long: the limit is ${MOST_QUERY_CHARACTERS} characters`);
const seconds = z.number().nonnegative();
const example = z.union([
  z.strictObject({ assetId: z.int(), time: seconds }),
  z.strictObject({ image: absolutePath, time: seconds.default(0) }),
]);

/** The assets at or under `paths`. */
function scopeOfPaths(library: Library, paths: string[]): Scope {
  return new Set(
    paths.flatMap((path) => {
      const asset = library.assets.atPath(path);
      if (asset) return [asset.id];
      const folder = path.endsWith(sep) ? path : path + sep;
      const inside = library.assets
        .all()
        .filter((candidate) => candidate.paths.some((own) => own.startsWith(folder)));
      if (inside.length === 0)
        throw new RushesError('not-found', `${path} is not in the library. Add it first.`);
      return inside.map(({ id }) => id);
    }),
  );
}

async function vectorOfExample(given: z.output<typeof example>, { searcher, models }: Workspace, job: Job) {
  if ('image' in given) {
    if (!existsSync(given.image)) throw new RushesError('not-found', `${given.image} does not exist.`);
    const { vectorOfFile } = await import('../search/example-picture.ts');
    return vectorOfFile(given.image, given.time, models, job);
  }
  const vector = searcher.picture.vectorOf(given.assetId, given.time);
  if (!vector) throw new RushesError('not-found', 'That frame is not indexed yet.');
  return vector;
}

export const searchCommands = {
  /** Moments that match words, or that look like an example. */
  search: command({
    input: z
      .object({
        query: query.default(''),
        example: example.optional(),
        in: z.array(absolutePath).min(1).optional(),
        channels: z.array(z.enum(CHANNELS)).min(1).optional(),
        /** Leaves out reranking, for results as the user types. */
        quick: z.boolean().optional(),
        limit: z.int().min(1).max(MOST_MOMENTS).default(200),
      })
      .refine((input) => !input.example || input.query.trim() === '', 'give words or an example, not both'),
    async run(input, workspace, job) {
      const { library, searcher } = workspace;
      const options = { ...input, scope: input.in && scopeOfPaths(library, input.in) };
      return input.example
        ? searcher.searchLike(await vectorOfExample(input.example, workspace, job), options)
        : searcher.search(input.query, options, job);
    },
  }),

  /** How well each part of one asset answers a query. What is not listed scores nothing. */
  relevance: command({
    input: z.strictObject({ query, assetId: z.int(), channels: z.array(z.enum(CHANNELS)).min(1).optional() }),
    async run({ query, assetId, channels }, { searcher }, job) {
      const { moments, weaker } = await searcher.search(
        query,
        { scope: new Set([assetId]), channels, limit: MOST_MOMENTS },
        job,
      );
      return [...moments, ...weaker]
        .map(({ start, end, score }) => ({ start, end, score }))
        .sort((a, b) => a.start - b.start);
    },
  }),

  /** Loads the models and vectors that a search of this library needs, so that the first one is quick. */
  warmUp: command({
    input: z.strictObject({}),
    async run(_input, { searcher }, job) {
      await searcher.search('a person walking along a street', { scope: undefined, limit: 1 }, job);
    },
  }),
};
