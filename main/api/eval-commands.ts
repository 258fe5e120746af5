import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { validate } from '../base/validate.ts';
import type { Product } from '../evaluation/answer-questions.ts';
import { scoreAnswers } from '../evaluation/scores.ts';
import { formatAnswers, readAnswers, readQuestions } from '../evaluation/vue-tr-files.ts';
import { command } from './command.ts';
import { indexingCommands } from './indexing-commands.ts';
import { searchCommands } from './search-commands.ts';
import type { Workspace } from './workspace.ts';

const { add } = indexingCommands;
const { search } = searchCommands;

function productOf(indexing: object, workspace: Workspace, job: Job): Product {
  return {
    async add(paths) {
      const request = validate(add.input, { ...indexing, paths }, 'evaluate');
      const { failures, unavailable } = await add.run(request, workspace, job);
      return [
        ...failures.map(({ path, reason }) => `${path}: ${reason}`),
        ...unavailable.map(({ channel, reason }) => `No ${channel} search: ${reason}`),
      ];
    },
    async search(query, file) {
      const request = validate(search.input, { query, in: [file] }, 'search');
      return (await search.run(request, workspace, job)).moments;
    },
  };
}

/** Checked first, since a run may take hours. */
function checkOutput(output: string, truth: string): void {
  if (!existsSync(dirname(output))) throw new RushesError('not-found', `${dirname(output)} does not exist.`);
  if (existsSync(output) && realpathSync.native(output) === realpathSync.native(truth))
    throw new RushesError('invalid-input', `The predictions would replace the ground truth, ${truth}.`);
}

export const evalCommands = {
  /** Scores a file of predictions against ground truth, both in VUE-TR's format. */
  scorePredictions: command({
    input: z.strictObject({ truth: absolutePath, predictions: absolutePath }),
    run({ truth, predictions }) {
      const questions = readQuestions(truth);
      return scoreAnswers(questions, readAnswers(predictions, questions));
    },
  }),

  /** Adds the ground truth's videos to the library, searches each for its queries, and scores the matches. */
  evaluate: command({
    input: z.strictObject({
      truth: absolutePath,
      videos: absolutePath,
      output: absolutePath.regex(/\.json$/i, 'Expected a name that ends in .json').optional(),
      only: add.input.shape.only,
      speechModel: add.input.shape.speechModel,
    }),
    background: true,
    async run({ truth, videos, output, ...indexing }, workspace, job) {
      const questions = readQuestions(truth);
      if (output) checkOutput(output, truth);
      const { answerQuestions } = await import('../evaluation/answer-questions.ts');
      const product = productOf(indexing, workspace, job);
      const { answers, problems } = await answerQuestions(questions, videos, product, job);
      if (output) {
        const { default: writeFileAtomic } = await import('write-file-atomic');
        await writeFileAtomic(output, formatAnswers(questions, answers));
      }
      return { ...scoreAnswers(questions, answers), problems };
    },
  }),
};
