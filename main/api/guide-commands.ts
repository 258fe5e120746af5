import { resolve } from 'node:path';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { EDITORS } from '../cuts/targets.ts';
import type { Demonstration } from '../guide/demonstration.ts';
import type { Guide } from '../guide/guide.ts';
import { type Hint, numbered } from '../guide/hint.ts';
import type { LiveWatch } from '../guide/live-watch.ts';
import { screenFrame, stepEdit, tutorialName, typedLine } from '../guide/schemas.ts';
import { locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { command } from './command.ts';
import { HOW_TO_CHOOSE } from './language-commands.ts';
import { nothing } from './schemas.ts';
import type { Workspace } from './workspace.ts';

const MOST_TUTORIALS = 1000;
const MOST_LINES = 200;
const MOST_FOUND = 8;
const STEPS_TO_ANSWER_FROM = 3;
const NO_HINT: Hint = {
  current: null,
  next: null,
  done: false,
  confidence: 0,
  why: 'None of the tutorials fits this work.',
  alternatives: [],
};

const guides = new WeakMap<Library, Guide>();
const watches = new Map<string, LiveWatch>();
const shelved = z.strictObject({ tutorial: z.int() });

async function guideOf({ library, models }: Workspace): Promise<Guide> {
  const { Guide } = await import('../guide/guide.ts');
  if (!guides.has(library)) guides.set(library, new Guide(library, models));
  return guides.get(library)!;
}

/** Runs `work` on one tutorial, which is indexed first if it needs that. */
async function withTutorial<Result>(
  name: string | number,
  workspace: Workspace,
  job: Job,
  work: (demo: Demonstration, notes: string[]) => Result | Promise<Result>,
): Promise<Result> {
  using sources = new (await import('../guide/sources.ts')).Sources(workspace.library);
  const notes = new Set<string>();
  const [demo] = await (await guideOf(workspace)).open([name], sources, notes, job);
  return await work(demo!, [...notes]);
}

async function requireLanguageModel({ languageModel }: Workspace, job: Job) {
  const model = await languageModel.open(job);
  if (!model)
    throw new RushesError(
      'model-unavailable',
      `This needs a language model, and none is set up. ${HOW_TO_CHOOSE}`,
    );
  return model;
}

const numberedSteps = ({ steps }: Pick<Demonstration, 'steps'>) =>
  steps.map((_, n) => numbered(steps, n + 1)!);
const language = () => import('../guide/language.ts');

export const guideCommands = {
  /** The shelf. `file` is absent for pasted text, and for a recording that has left the library. */
  tutorials: command({
    input: nothing,
    run: (_, { library }) =>
      library.tutorials.all().map(({ id, title, assetId, path, editedSteps, progress }) => {
        const asset = assetId ? library.assets.get(assetId) : undefined;
        const file = assetId ? asset && locate(asset).path : (path ?? undefined);
        return { id, title, file, assetId, media: asset?.media, edited: editedSteps !== null, progress };
      }),
  }),

  /** Puts a recording or a written guide on the shelf. A recording is left for `watch` or `steps` to index. */
  addTutorial: command({
    input: z.union([
      z.strictObject({ path: absolutePath }),
      z.strictObject({ text: z.string(), title: z.string().trim().optional() }),
    ]),
    async run(input, { library }, job) {
      const { shelveFile, shelveText } = await import('../guide/shelf.ts');
      if ('path' in input) return { id: await shelveFile(library, resolve(input.path), job) };
      return { id: shelveText(library, input.text, input) };
    },
  }),

  removeTutorial: command({
    input: shelved,
    run: async ({ tutorial }, { library }) => (await import('../guide/shelf.ts')).unshelve(library, tutorial),
  }),

  /** With `reword`, the language model writes the titles. On the shelf they are kept, as edits. */
  steps: command({
    input: z.strictObject({ tutorial: tutorialName, reword: z.boolean().default(false) }),
    background: true,
    run: ({ tutorial, reword }, workspace, job) =>
      withTutorial(tutorial, workspace, job, async (demo, notes) => {
        let { steps } = demo;
        if (reword) {
          const model = await requireLanguageModel(workspace, job);
          const titles = await (await language()).writeTitles(model, steps, job);
          steps = steps.map((step, n) => ({ ...step, text: titles[n] ?? step.text }));
          const now = demo.tutorialId && (await (await guideOf(workspace)).shelved(demo.tutorialId, job));
          if (now && now !== demo)
            throw new RushesError(
              'invalid-input',
              'The steps were changed meanwhile, so they keep their titles.',
            );
          if (now) workspace.library.tutorials.setSteps(demo.tutorialId, steps);
        }
        return { title: demo.title, steps: numberedSteps({ steps }), notes };
      }),
  }),

  /** With no `edit`, drops all edits. */
  editSteps: command({
    input: shelved.extend({ edit: stepEdit.optional() }),
    background: true,
    async run({ tutorial, edit }, workspace, job) {
      const { tutorials, atomically } = workspace.library;
      const { applyEdit } = await import('../guide/step-edits.ts');
      await withTutorial(tutorial, workspace, job, (demo) =>
        atomically(() => {
          const edited = edit && applyEdit(demo, tutorials.get(tutorial).progress, edit);
          tutorials.setSteps(tutorial, edited?.steps);
          tutorials.setProgress(tutorial, edited?.progress ?? { reached: 0, skipped: [] });
        }),
      );
    },
  }),

  setProgress: command({
    input: shelved.extend({ reached: z.int().min(0), skipped: z.array(z.int().min(1)).default([]) }),
    run: ({ tutorial, ...progress }, { library }) =>
      library.tutorials.setProgress(library.tutorials.get(tutorial).id, progress),
  }),

  /** Where the work is in a tutorial, and what comes next. With `explain`, the language model adds `advice`. */
  next: command({
    input: z
      .strictObject({
        work: absolutePath.optional(),
        said: z.array(typedLine).max(MOST_LINES).default([]),
        demos: z.array(tutorialName).min(1).max(MOST_TUTORIALS).optional(),
        resume: z.boolean().default(false),
        explain: z.boolean().default(false),
      })
      .refine(({ work, said, resume }) => work ?? (said.length > 0 || resume), 'give the work so far'),
    background: true,
    async run({ explain, ...request }, workspace, job) {
      const model = explain ? await requireLanguageModel(workspace, job) : undefined;
      const { demo, hint = NO_HINT, notes, work } = await (await guideOf(workspace)).next(request, job);
      const reached = hint.current?.number ?? 0;
      const advice =
        demo && model && (await (await language()).writeAdvice(model, demo.steps, reached, work, job));
      const { file = null, title, tutorialId: tutorial } = demo ?? {};
      return { demo: file, title, tutorial, ...hint, advice, notes: [...notes] };
    },
  }),

  /** The language model's wording of the step after `reached`, if one is set up and keeps to the tutorial. */
  advice: command({
    input: shelved.extend({ reached: z.int().min(0), work: z.array(typedLine).max(MOST_LINES) }),
    async run({ tutorial, reached, work }, workspace, job) {
      const model = await workspace.languageModel.open(job);
      if (!model) return {};
      const { steps } = await (await guideOf(workspace)).shelved(tutorial, job);
      return { advice: await (await language()).writeAdvice(model, steps, reached, work, job) };
    },
  }),

  /** "How do I…?" over the whole shelf, as far as it is indexed. With `explain`, a language model that is set up answers it too. */
  findStep: command({
    input: z.strictObject({ question: typedLine, explain: z.boolean().default(false) }),
    async run({ question, explain }, workspace, job) {
      const { findSteps } = await import('../guide/find-step.ts');
      const pool = await (await guideOf(workspace)).shelf(job);
      const found = (await findSteps(question, pool, await workspace.models.open('sentence', job)))
        .slice(0, MOST_FOUND)
        .map(({ demo, index }) => ({
          tutorial: demo.tutorialId!,
          title: demo.title,
          step: numbered(demo.steps, index + 1)!,
        }));
      const model = explain && found.length > 0 && (await workspace.languageModel.open(job));
      const steps = found.slice(0, STEPS_TO_ANSWER_FROM).map(({ step }) => step);
      const answer = model ? await (await language()).writeAnswer(model, question, steps, job) : undefined;
      return { found, answer };
    },
  }),

  /** One frame of the live watch called `watch`. With no `frame`, that watch ends and its memory is freed. */
  watchFrame: command({
    input: shelved.extend({ watch: z.string(), frame: screenFrame.optional() }),
    async run({ tutorial, watch, frame }, workspace, job): Promise<{ hint?: Hint }> {
      if (!frame) {
        watches.delete(watch);
        return {};
      }
      const [guide, { LiveWatch }] = await Promise.all([
        guideOf(workspace),
        import('../guide/live-watch.ts'),
      ]);
      if (!watches.has(watch)) {
        // A page that was reloaded never ended its watch.
        watches.clear();
        watches.set(watch, new LiveWatch(guide));
      }
      return { hint: await watches.get(watch)!.see(tutorial, frame, job) };
    },
  }),

  /** As Markdown with stills or, for an `editor`, as markers. */
  exportGuide: command({
    input: z.strictObject({
      tutorial: tutorialName,
      output: absolutePath,
      editor: z.enum(EDITORS).optional(),
    }),
    background: true,
    run: ({ tutorial, ...request }, workspace, job) =>
      withTutorial(tutorial, workspace, job, async (demo) =>
        (await import('../guide/export.ts')).exportGuide(workspace.library, demo, request, job),
      ),
  }),
};
