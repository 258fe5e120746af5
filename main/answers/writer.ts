import { z } from 'zod';
import {
  type LanguageModel,
  type Prompt,
  unlessBadReply,
} from '../../native-models/language/language-model.ts';
import type { Job } from '../base/job.ts';
import { formatClock } from '../time/clock.ts';
import type { Exhibit } from './exhibits.ts';
import type { Question } from './relevance.ts';

// Everything that the language model is asked. Nothing that it replies is trusted until it has been checked.

/** An exhibit as the model gets it. */
export interface Item {
  exhibit: Exhibit;
  jpeg?: Uint8Array;
}

/** A claim as the model wrote it. Evidence that it invented is left out, so there may be none. */
export interface Draft {
  text: string;
  exhibits: Exhibit[];
}

export interface Complaint {
  claim: string;
  problem: string;
}

const MOST_CLAIMS = 5;
const TOKENS_A_CLAIM = 100;
const sentence = z.string().max(240);

const claimsSchema = (most: number) =>
  z.object({ claims: z.array(z.object({ evidence: z.array(z.int()).max(3), claim: sentence })).max(most) });

const CLAIM_FORM = `Each claim is one short English sentence with one fact, clear by itself: use names in place of "he" or "it". Keep close to the evidence's words. Add no name, number, date or cause of your own. For a picture, say plainly what it shows.
Reply as {"claims": [{"evidence": [the "n" of each item that states the fact], "claim": "the sentence"}]}.`;

const EXTRACT = `You read numbered evidence from one video, to answer a question. Write the facts in it that help to answer, the most useful first, and at most ${MOST_CLAIMS}. If none of it is about the question, write no claims.
${CLAIM_FORM}`;

const REPAIR = `These claims about a video were rejected, each for the problem given. Write each again so that the numbered evidence states it, or leave it out if the evidence cannot.
${CLAIM_FORM}`;

const ADJUDGE = `Do the two statements contradict each other, so that both cannot be true? Statements about different things or times do not.
Reply as {"hint": "what differs, in one short sentence", "contradict": true or false}.`;

const MERGE = `The claims state one fact. Write it once, as one short sentence. Add no name, number, date or cause.
Reply as {"statement": "the sentence"}.`;

const TRANSLATE = `Translate each line into English.
Reply as {"english": [one translation for each line, in order]}.`;

function evidenceOf(items: Item[]) {
  let pictures = 0;
  return items.map(({ exhibit: { channel, start, speaker, text, english }, jpeg }, n) => ({
    n: n + 1,
    at: formatClock(start),
    speaker,
    ...(jpeg ? { picture: ++pictures } : { [channel === 'text' ? 'onScreen' : 'said']: text }),
    english: english === text ? undefined : english,
  }));
}

export class Writer {
  readonly model: LanguageModel;
  readonly #question: Question;
  readonly #job: Job;

  constructor(model: LanguageModel, question: Question, job: Job) {
    this.model = model;
    this.#question = question;
    this.#job = job;
  }

  #promptFor(items: Item[], rejected?: Complaint[]): Prompt {
    const { text: question, persona: askedBy } = this.#question;
    return {
      instructions: rejected ? REPAIR : EXTRACT,
      material: { evidence: evidenceOf(items), ...(rejected ? { rejected } : { askedBy, question }) },
      pictures: items.flatMap(({ jpeg }) => (jpeg ? [jpeg] : [])),
      replyTokens: TOKENS_A_CLAIM * (rejected?.length ?? MOST_CLAIMS),
    };
  }

  /** Parts a chunk that is too long for the model, leaving room to ask for repairs. */
  inReadableParts(items: Item[]): Item[][] {
    return this.model.inRunsThatFit(items, (run) => ({
      ...this.#promptFor(run),
      replyTokens: 1.5 * TOKENS_A_CLAIM * MOST_CLAIMS,
    }));
  }

  /** The claims in `items` or, given complaints, those claims repaired. Rejects with `bad-reply` as the model does. */
  async draft(items: Item[], rejected?: Complaint[]): Promise<Draft[]> {
    const schema = claimsSchema(rejected?.length ?? MOST_CLAIMS);
    const { claims } = await this.model.reply(this.#promptFor(items, rejected), schema, this.#job);
    return claims.map(({ claim, evidence }) => ({
      text: claim.replace(/\s+/g, ' ').trim(),
      exhibits: evidence.flatMap((n) => items[n - 1]?.exhibit ?? []),
    }));
  }

  #ask<Schema extends z.ZodType>(prompt: Prompt, schema: Schema) {
    return this.model.reply(prompt, schema, this.#job).catch(unlessBadReply);
  }

  adjudge(first: string, second: string) {
    const schema = z.object({ hint: sentence, contradict: z.boolean() });
    return this.#ask(
      { instructions: ADJUDGE, material: { first, second }, replyTokens: TOKENS_A_CLAIM },
      schema,
    );
  }

  async merge(claims: string[]): Promise<string | undefined> {
    const prompt = { instructions: MERGE, material: { claims }, replyTokens: TOKENS_A_CLAIM };
    return (await this.#ask(prompt, z.object({ statement: sentence })))?.statement.trim();
  }

  /** One for each line, where the model gave it. */
  async translate(lines: string[]): Promise<(string | undefined)[]> {
    const promptOf = (run: string[]) => ({
      instructions: TRANSLATE,
      material: { lines: run },
      replyTokens: run.reduce((sum, line) => sum + 10 + Math.ceil(Buffer.byteLength(line) / 2), 20),
    });
    const translations: (string | undefined)[] = [];
    for (const run of this.model.inRunsThatFit(lines, promptOf)) {
      const reply = await this.#ask(
        promptOf(run),
        z.object({ english: z.array(z.string().max(600)).length(run.length) }),
      );
      translations.push(...run.map((_, n) => reply?.english[n]));
    }
    return translations;
  }
}
