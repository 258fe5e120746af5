import { z } from 'zod';
import { type LanguageModel, unlessBadReply } from '../../native-models/language/language-model.ts';
import { type Job, trackProgress } from '../base/job.ts';
import type { Step } from '../base/steps.ts';
import { menusIn, shortcutsIn } from './controls.ts';
import { shortened } from './titles.ts';
import { ACTION_STEMS, stemsOf } from './vocabulary.ts';

/** Three steps of this length and a reply fit the smallest context that is allowed. */
const MOST_DETAIL_CHARACTERS = 1200;
const LEAST_SHARE_FROM_TUTORIAL = 0.7;
const OWN_WORDS = stemsOf('now next step first tutorial use using need done make sure');

const shown = ({ text, detail, menus, shortcuts }: Step) => ({
  title: text,
  words: detail.slice(0, MOST_DETAIL_CHARACTERS).toWellFormed(),
  controls: [...menus, ...shortcuts],
});

/** A model knows other ways to do a task. Its wording is kept only if its words, numbers and controls are the tutorial's. */
export function isFromTutorial(text: string, steps: Step[], asked = ''): boolean {
  const source = steps
    .flatMap((step) => [step.text, step.detail, ...step.menus, ...step.shortcuts])
    .join('\n');
  const known = stemsOf(`${source} ${asked}`);
  const stems = [...stemsOf(text).difference(OWN_WORDS).difference(ACTION_STEMS)];
  const numbers = new Set(source.match(/\d+/g));
  return (
    stems.length > 0 &&
    stems.filter((stem) => known.has(stem)).length >= LEAST_SHARE_FROM_TUTORIAL * stems.length &&
    (text.replace(/step \d+/gi, '').match(/\d+/g) ?? []).every((number) => numbers.has(number)) &&
    shortcutsIn(text).every((keys) => steps.some(({ shortcuts }) => shortcuts.includes(keys))) &&
    menusIn(text).every((path) => stemsOf(path).isSubsetOf(known))
  );
}

/** For each step, a better title if the model has one. Titles that the user gave are left alone. */
export async function writeTitles(model: LanguageModel, steps: Step[], job: Job) {
  const report = trackProgress(job, 'Writing titles', steps.length, 'seconds');
  const titles: (string | undefined)[] = [];
  for (const [n, step] of steps.entries()) {
    report(n);
    const prompt = {
      instructions:
        'These are the words of one step of a tutorial. Write its title: an instruction of at most eight words that starts with a verb and says what the step achieves. Use its own terms and its own language.',
      material: { words: shown(step).words },
      replyTokens: 50,
    };
    const reply =
      step.renamed || step.detail === ''
        ? undefined
        : await model.reply(prompt, z.object({ title: z.string().max(80) }), job).catch(unlessBadReply);
    titles.push(reply && isFromTutorial(reply.title, [step]) ? shortened(reply.title) : undefined);
  }
  return titles;
}

/** What to do after step `reached`, in a sentence or two. `work` is the latest of what the user said or showed. */
export async function writeAdvice(
  model: LanguageModel,
  steps: Step[],
  reached: number,
  work: string[],
  job: Job,
) {
  const [current, next] = [steps[reached - 1], steps[reached]];
  if (!next) return undefined;
  const prompt = {
    instructions:
      'Someone is following a tutorial. In one or two short sentences, tell them how to do nextStep, exactly as the tutorial does it. Add nothing that the tutorial does not say.',
    material: { workSoFar: work.slice(-5), stepJustDone: current?.text, nextStep: shown(next) },
    replyTokens: 120,
  };
  const reply = await model.reply(prompt, z.object({ hint: z.string().max(300) }), job).catch(unlessBadReply);
  return reply && isFromTutorial(reply.hint, [next], current?.text) ? reply.hint : undefined;
}

/** An answer from these steps alone, with the index of the one that gives it. */
export async function writeAnswer(model: LanguageModel, question: string, steps: Step[], job: Job) {
  const prompt = {
    instructions:
      'Answer the question in at most three sentences, from these steps of tutorials alone, and give the number of the step that holds the answer. If none does, give 0.',
    material: { question, steps: steps.map((step, n) => ({ number: n + 1, ...shown(step) })) },
    replyTokens: 160,
  };
  const schema = z.object({ answer: z.string().max(400), step: z.int().min(0).max(steps.length) });
  const reply = await model.reply(prompt, schema, job).catch(unlessBadReply);
  if (!reply?.step || !isFromTutorial(reply.answer, [steps[reply.step - 1]!], question)) return undefined;
  return { text: reply.answer, index: reply.step - 1 };
}
