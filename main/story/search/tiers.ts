import { z } from 'zod';
import type { LanguageModel, Prompt } from '../../../native-models/language/language-model.ts';
import type { Job } from '../../base/job.ts';
import { termsOf } from '../../library/terms.ts';
import type { Entry } from '../screenplay/entries.ts';
import { lineOf } from '../screenplay/wording.ts';
import type { Excerpt } from './excerpts.ts';

// What the language model is asked. It answers by quoting lines, never with times. Small models that
// reason rightly still give a line's number wrongly.

const intentSchema = z.object({
  seeks: z.enum(['something seen', 'something said', 'a motive', 'a feeling', 'a turn in the story']),
  evidence: z.string().max(200),
  searches: z.array(z.string().max(100)).max(3),
});

const INTENT = `A video editor wants to find a moment in some footage. Do not answer the query.
seeks: what kind of thing the query is after.
evidence: in one short sentence, what would be said, seen or heard at that moment.
searches: up to three short lines that someone might say there, or things that might be seen, in other words than the query's.`;

export type Intent = z.infer<typeof intentSchema>;

export const readIntent = (model: LanguageModel, query: string, job: Job): Promise<Intent> =>
  model.reply({ instructions: INTENT, material: { query }, replyTokens: 200 }, intentSchema, job);

const quote = z.string().max(140);
const choiceSchema = z.object({
  reasoning: z.string().max(400),
  found: z.boolean(),
  moments: z
    .array(z.object({ answeringLineText: quote, setUpLineText: quote, reactionLineText: quote }))
    .max(3),
});

const NARRATIVE = `Find the moment that a video editor asks for, in numbered lines of a screenplay. Square brackets hold what is seen or heard. The moment may share no words with the query: go by what happens, given what comes before and after. Mind causes, first and last times, and "after" or "before".
reasoning: in one or two sentences, what answers the query.
found: false if these lines do not hold the moment.
moments: the one best moment, or more only if the query asks for several. For each, copy out three lines word for word: the line that answers, the nearby line that sets it up, and the reaction that ends it.
The form of a reply: {"reasoning": "Kim admits that she broke the vase.", "found": true, "moments": [{"answeringLineText": "14. Kim: It was me, I dropped it.", "setUpLineText": "13. Lee: Who broke this?", "reactionLineText": "15. Lee: How could you?"}]}`;

const MOST_LINE_CHARACTERS = 600;
/** The share of a quotation's terms that its line must hold. */
const LEAST_LIKENESS = 0.7;

function numberedLines(excerpts: Excerpt[]) {
  return excerpts
    .flatMap((excerpt) => excerpt.entries.map((entry) => ({ entry, excerpt })))
    .map((line, n) => ({
      ...line,
      text: `${n + 1}. ${lineOf(line.entry).slice(0, MOST_LINE_CHARACTERS).toWellFormed()}`,
    }));
}

type Shown = ReturnType<typeof numberedLines>[number];

export function narrativePrompt(query: string, intent: Intent | undefined, excerpts: Excerpt[]): Prompt {
  const scenes = [...Map.groupBy(numberedLines(excerpts), ({ excerpt }) => excerpt)].map(
    ([{ file }, own]) => ({
      file,
      lines: own.map(({ text }) => text),
    }),
  );
  return { instructions: NARRATIVE, material: { scenes, seeks: intent?.seeks, query }, replyTokens: 480 };
}

/** The line that holds most of the quotation. Of equals, the shortest, and then the earliest of `lines`. */
function quotedLine(quotation: string, lines: Shown[]): Shown | undefined {
  const wanted = new Set(termsOf(quotation));
  return lines
    .map((line) => {
      const terms = new Set(termsOf(line.text));
      return { line, size: terms.size, likeness: wanted.intersection(terms).size / wanted.size };
    })
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness || a.size - b.size)[0]?.line;
}

/** A whole beat: set-up, event and reaction. */
export interface Beat {
  assetId: number;
  entries: Entry[];
  key: Entry;
}

/** Undefined if the model says that the moment is there, but quotes no line that it was shown. */
export async function chooseBeats(
  model: LanguageModel,
  prompt: Prompt,
  excerpts: Excerpt[],
  job: Job,
): Promise<{ reasoning: string; beats: Beat[] } | undefined> {
  const { reasoning, found, moments } = await model.reply(prompt, choiceSchema, job);
  if (!found) return { reasoning, beats: [] };
  const lines = numberedLines(excerpts);
  const beats: Beat[] = [];
  for (const moment of moments) {
    const key = quotedLine(moment.answeringLineText, lines);
    if (!key || beats.some(({ entries }) => entries.includes(key.entry))) continue;
    const scene = lines.filter(({ excerpt }) => excerpt === key.excerpt);
    const at = scene.indexOf(key);
    const first = quotedLine(moment.setUpLineText, scene.slice(0, at).reverse()) ?? key;
    const last = quotedLine(moment.reactionLineText, scene.slice(at + 1)) ?? key;
    const entries = key.excerpt.entries.slice(scene.indexOf(first), scene.indexOf(last) + 1);
    beats.push({ assetId: key.excerpt.assetId, entries, key: key.entry });
  }
  return beats.length > 0 ? { reasoning, beats } : undefined;
}
