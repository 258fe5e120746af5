import { z } from 'zod';
import { filterChoicesOf } from '../search/filter-choices.ts';
import { command } from './command.ts';

export const filterCommands = {
  filterChoices: command({
    input: z.strictObject({}),
    run: (_input, { library }) => filterChoicesOf(library.assets.all(), new Set(library.assets.sources())),
  }),
};
