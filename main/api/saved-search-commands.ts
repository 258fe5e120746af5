import { z } from 'zod';
import { CHANNELS } from '../base/evidence.ts';
import { filtersSchema } from '../search/filters.ts';
import { command } from './command.ts';
import { nothing } from './schemas.ts';

const savedSearch = z.object({
  query: z.string(),
  channels: z.array(z.enum(CHANNELS)).optional(),
  filters: filtersSchema,
});

export const savedSearchCommands = {
  savedSearches: command({
    input: nothing,
    run: (_, { library }) => library.savedSearches.all() as z.output<typeof savedSearch>[],
  }),

  setSavedSearches: command({
    input: z.strictObject({ searches: z.array(savedSearch) }),
    run({ searches }, { library }) {
      library.savedSearches.set(searches);
      return {};
    },
  }),
};
