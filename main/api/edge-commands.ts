import { z } from 'zod';
import { refineEdges } from '../search/refine-edges.ts';
import { command } from './command.ts';

const range = z.object({ start: z.number().nonnegative(), end: z.number() });

export const edgeCommands = {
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
};
