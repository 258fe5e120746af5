import { z } from 'zod';
import type { LanguageModel, Prompt } from '../../../native-models/language/language-model.ts';
import type { Job } from '../../base/job.ts';
import type { Entry } from '../screenplay/entries.ts';
import { lineOf } from '../screenplay/wording.ts';
import type { Excerpt } from './excerpts.ts';

// What the language model is asked. It answers with the numbers of lines, never with times.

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

const choiceSchema = z.object({
  reasoning: z.string().max(400),
  found: z.boolean(),
  moments: z.array(z.object({ key: z.int(), first: z.int(), last: z.int() })).max(3),
});

const NARRATIVE = `Find the moment that a video editor asks for, in numbered lines of a screenplay. Square brackets hold what is seen or heard. The moment may share no words with the query: go by what happens, given what comes before and after. Mind causes, first and last times, and "after" or "before".
reasoning: in one or two sentences, what answers the query, and in which line.
found: false if these lines do not hold the moment.
moments: the one best moment, or more only if the query asks for several. key is the number of the one line that answers. first is the line that sets it up, and last is the reaction that ends it.`;

const MOST_LINE_CHARACTERS = 600;

export function narrativePrompt(query: string, intent: Intent | undefined, excerpts: Excerpt[]): Prompt {
  let number = 0;
  const scenes = excerpts.map(({ file, entries }) => ({
    file,
    lines: entries.map(
      (entry) => `${++number}. ${lineOf(entry).slice(0, MOST_LINE_CHARACTERS).toWellFormed()}`,
    ),
  }));
  return { instructions: NARRATIVE, material: { scenes, seeks: intent?.seeks, query }, replyTokens: 260 };
}

/** A whole beat: set-up, event and reaction. */
export interface Beat {
  assetId: number;
  entries: Entry[];
  key: Entry;
}

/** Undefined if the model says that the moment is there, but names no line that it was shown. */
export async function chooseBeats(
  model: LanguageModel,
  prompt: Prompt,
  excerpts: Excerpt[],
  job: Job,
): Promise<{ reasoning: string; beats: Beat[] } | undefined> {
  const { reasoning, found, moments } = await model.reply(prompt, choiceSchema, job);
  if (!found) return { reasoning, beats: [] };
  const lines = excerpts.flatMap((excerpt) => excerpt.entries.map((entry) => ({ entry, excerpt })));
  const beats: Beat[] = [];
  for (const { key, first, last } of moments) {
    const line = lines[key - 1];
    if (!line || beats.some(({ entries }) => entries.includes(line.entry))) continue;
    const entries = lines
      .slice(Math.max(0, Math.min(first, key) - 1), Math.max(last, key))
      .flatMap(({ entry, excerpt }) => (excerpt === line.excerpt ? entry : []));
    beats.push({ assetId: line.excerpt.assetId, entries, key: line.entry });
  }
  return beats.length > 0 ? { reasoning, beats } : undefined;
}
