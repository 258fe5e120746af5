import { existsSync } from 'node:fs';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { CHANNELS } from '../base/evidence.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { rootFinder } from '../base/paths.ts';
import { filterChoicesOf } from '../search/filter-choices.ts';
import { filtersSchema } from '../search/filters.ts';
import { refineEdges } from '../search/refine-edges.ts';
import type { SearchOptions } from '../search/searcher.ts';
import { searchStory } from '../story/search/story-search.ts';
import { command } from './command.ts';
import { atMost, nothing, seconds, within } from './schemas.ts';

const MOST_QUERY_CHARACTERS = 2000;
const MOST_MOMENTS = 10_000;

const query = atMost(MOST_QUERY_CHARACTERS);
const channels = z.array(z.enum(CHANNELS)).min(1).optional();
const range = z.object({ start: seconds, end: z.number() });

/** One query of each kind, and whether it is quick. Each kind has code and models of its own to get ready. */
const WARM_UP: [string, boolean][] = [
  ['people', false],
  ['the sound of music', true],
  ['"thank you"', true],
  ['what did they talk about today?', false],
  ['where do I start?', true],
];
/** Those look in this many files, so that a large library does not keep the user's first searches waiting. */
const WARM_UP_FILES = 12;

export const searchCommands = {
  /** Moments that match words, or that look like an example. */
  search: command({
    input: z
      .strictObject({
        query: query.default(''),
        example: z
          .union([
            z.strictObject({ assetId: z.int(), time: seconds }),
            z.strictObject({ image: absolutePath, time: seconds.default(0) }),
          ])
          .optional(),
        in: within,
        filters: filtersSchema.optional(),
        channels,
        /** Leaves out reranking, for results as the user types. */
        quick: z.boolean().optional(),
        /** Has the language model read the best passages, and choose. */
        deep: z.boolean().optional(),
        limit: z.int().min(1).max(MOST_MOMENTS).default(200),
      })
      .refine((input) => !input.example || input.query.trim() === '', 'give words or an example, not both'),
    async run({ query, example, deep, in: paths, ...rest }, workspace, job) {
      const { searcher, models } = workspace;
      const options = { ...rest, within: paths };
      if (!example) {
        if (!deep) return searchStory(workspace, query, options, job);
        const { searchDeeply } = await import('../story/search/deep-search.ts');
        return searchDeeply(workspace, query, options, job);
      }
      if ('assetId' in example) return searcher.searchLike(example, options);
      if (!existsSync(example.image)) throw new RushesError('not-found', `${example.image} does not exist.`);
      const { vectorOfFile } = await import('../search/example-picture.ts');
      return searcher.searchLike(await vectorOfFile(example.image, example.time, models, job), options);
    },
  }),

  /** How well each part of one asset answers a query. What is not listed scores nothing. */
  relevance: command({
    input: z.strictObject({ query, assetId: z.int(), channels }),
    async run({ query, assetId, channels }, { searcher }, job) {
      const { moments, weaker } = await searcher.search(
        query,
        { within: new Set([assetId]), channels, limit: MOST_MOMENTS },
        job,
      );
      return [...moments, ...weaker]
        .map(({ start, end, score }) => ({ start, end, score }))
        .sort((a, b) => a.start - b.start);
    },
  }),

  /** A moment's range, moved to the cuts or the gaps between words beside it. */
  refineEdges: command({
    input: range
      .extend({
        assetId: z.int(),
        /** The moment's speech reasons. With none, an edge may pass over words on its way to a cut. */
        matched: z.array(range).optional(),
      })
      .refine(({ start, end }) => start < end, 'The range must end after it starts.'),
    run: (input, { library }, { signal }) => refineEdges(library, input, signal),
  }),

  /** What the footage can be filtered by. `tutorials` are the recordings that a status counts, but that are not footage. */
  filterChoices: command({
    input: nothing,
    run(_, { library }) {
      const shelved = library.tutorials.assetIds();
      const { footage = [], tutorials = [] } = Object.groupBy(
        library.overview.listings().values(),
        ({ id }) => (shelved.has(id) ? 'tutorials' : 'footage'),
      );
      const sources = new Set(library.assets.sources());
      const sourceOf = rootFinder(sources);
      return {
        ...filterChoicesOf(footage, sources),
        tutorials: tutorials.map(({ paths }) => paths.map((path) => ({ path, source: sourceOf(path) }))),
      };
    },
  }),

  /** Loads the models and vectors that a search of this library needs, so that the first one is quick. */
  warmUp: command({
    input: nothing,
    async run(_input, { searcher, library, models }, job) {
      const options = { limit: 200, quick: true };
      const rehearse = async (text: string, more: Partial<SearchOptions>) => {
        // The user's own searches go first.
        await searcher.idle();
        await searcher.search(text, { ...options, ...more }, job);
      };
      await rehearse('a person walks along a street and talks', {});
      const within = new Set(searcher.assetsIn(options).slice(0, WARM_UP_FILES));
      for (const [text, quick] of WARM_UP) await rehearse(text, { within, quick });
      if (library.analyses.serves('speech')) await models.openIfAvailable('reader', job);
    },
  }),
};
