import { z } from 'zod';
import type { Answer } from '../answers/answer.ts';
import type { Job } from '../base/job.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { writeTexts } from '../base/write-whole.ts';
import { locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { command } from './command.ts';
import { atMost, nothing, within } from './schemas.ts';
import type { Workspace } from './workspace.ts';

const words = (most: number) => atMost(most, z.string().trim());
const ofAnswer = z.strictObject({ id: z.int() });

async function inquiryOf(workspace: Workspace, paths: string[] | undefined, job: Job) {
  const { Inquiry } = await import('../answers/inquiry.ts');
  return new Inquiry(workspace, paths, job);
}

/** With each file where it is now. */
function savedAnswer(library: Library, id: number): Answer & { id?: number } {
  const answer = library.answers.get(id) as Answer;
  for (const citation of answer.statements.flatMap(({ citations }) => citations)) {
    const asset = library.assets.get(citation.assetId);
    if (asset) citation.file = locate(asset).path;
  }
  return { ...answer, id };
}

export const answerCommands = {
  /** A report on a question, with every statement cited. It has an `id` if it was saved. */
  ask: command({
    input: z.strictObject({
      question: words(2000),
      in: within,
      persona: words(2000).optional(),
      /** Leaves the language model out, and answers in the footage's own sentences. */
      quotesOnly: z.boolean().optional(),
      save: z.boolean().optional(),
    }),
    async run(
      { question, persona, quotesOnly, save, in: paths },
      workspace,
      job,
    ): Promise<Answer & { id?: number }> {
      const { ask } = await import('../answers/ask.ts');
      const inquiry = await inquiryOf(workspace, paths, job);
      const model = quotesOnly ? undefined : await workspace.languageModel.open(job);
      const answer = await ask(inquiry, { text: question, persona: persona || undefined }, model);
      return save && answer.statements.length > 0
        ? { ...answer, id: workspace.library.answers.save(answer) }
        : answer;
    },
  }),

  /** What the footage says to each sentence of `claim`, which may be a whole script. */
  verify: command({
    input: z.strictObject({ claim: words(100_000), in: within }),
    async run({ claim, in: paths }, workspace, job) {
      const { verify } = await import('../answers/verify.ts');
      return verify(await inquiryOf(workspace, paths, job), claim);
    },
  }),

  listAnswers: command({ input: nothing, run: (_, { library }) => library.answers.all() }),

  getAnswer: command({ input: ofAnswer, run: ({ id }, { library }) => savedAnswer(library, id) }),

  deleteAnswer: command({ input: ofAnswer, run: ({ id }, { library }) => library.answers.delete(id) }),

  /** An answer's clips, as `createCut` takes them. */
  cutOfAnswer: command({
    input: ofAnswer,
    run: async ({ id }, { library }) =>
      (await import('../answers/formats.ts')).toCut(savedAnswer(library, id)),
  }),

  /** As Markdown, a cut list or MAGMaR JSON Lines, by the file's extension. */
  exportAnswer: command({
    input: ofAnswer.extend({ path: absolutePath }),
    async run({ id, path }, { library }) {
      const { textFor } = await import('../answers/formats.ts');
      const { refuseToOverwriteMedia } = await import('../cuts/output.ts');
      const text = textFor(path, savedAnswer(library, id), id);
      await refuseToOverwriteMedia(path, [], library);
      await writeTexts([path], [text]);
      return { path };
    },
  }),
};
