import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { file, tool, within } from './tool.ts';

export const adviceTools = {
  ask: tool({
    description: `Answers a question from the footage as a list of statements, each cited with its file, times and exact words.
No statements means that the footage does not answer it.`,
    input: z.strictObject({
      question: z.string(),
      in: within,
      persona: z.string().optional().describe('Who is asking, which decides what matters most'),
      quotesOnly: z
        .boolean()
        .optional()
        .describe("Use only the footage's own sentences, and not the user's language model"),
    }),
    run: (input, { call }) => call('ask', input),
  }),

  verify: tool({
    description:
      'Checks each sentence of a claim or a script against the footage: supported, contradicted, or silent.',
    input: z.strictObject({ claim: z.string(), in: within }),
    run: (input, { call }) => call('verify', input),
  }),

  list_tutorials: tool({
    description: "The tutorials on the user's shelf, from which `next_step` gives hints.",
    input: z.strictObject({}),
    async run(_, { call }) {
      const shelf = await call('tutorials', {});
      return { tutorials: shelf.map(({ id, title, file, progress }) => ({ id, title, file, progress })) };
    },
  }),

  next_step: tool({
    description: 'Places work in progress among the steps of a tutorial, and gives the step that comes next.',
    input: z.strictObject({
      done: z
        .array(z.string())
        .default([])
        .describe('What has been done so far, one action a line, in order'),
      recording: file
        .optional()
        .describe('In place of `done`, or with it: a recording of the work that is in the library'),
      tutorials: z
        .array(z.union([z.int(), file]))
        .min(1)
        .optional()
        .describe('Ids from `list_tutorials`, or recordings in the library. Without them, the whole shelf'),
    }),
    async run({ done, recording, tutorials }, { call, assetAt }) {
      if (done.length === 0 && !recording)
        throw new RushesError('invalid-input', 'Give `done` or a `recording`.');
      for (const name of [recording, ...(tutorials ?? [])]) if (typeof name === 'string') assetAt(name);
      return call('next', { said: done, work: recording, demos: tutorials });
    },
  }),
};
