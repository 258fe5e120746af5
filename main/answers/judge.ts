import { setImmediate as breathe } from 'node:timers/promises';
import type { Entailment } from '../../native-models/adapters/entailment.ts';
import type { Models, Runner } from '../../native-models/models.ts';
import { dot } from '../../native-models/vectors.ts';
import type { Job } from '../base/job.ts';
import { termsOf } from '../library/terms.ts';
import { toChance, toLogOdds } from '../search/odds.ts';
import { type Exhibit, inTimeOrder } from './exhibits.ts';
import { countDifferently } from './numbers.ts';
import { isNegated, namesBeyond, numbersBeyond, seemsToDeny } from './particulars.ts';
import { sharedWording, stemsOf } from './wording.ts';

/** A claim passes at the first, and is past repair under the second. */
export const SUPPORT = { enough: 0.5, hopeless: 0.05 };

/** The chance of contradiction at which a pair is looked into. */
export const SUSPECT = 0.5;

export interface Ruling {
  support: number;
  /** What it was weighed against. */
  exhibits: Exhibit[];
  /** Present exactly when `support` is not enough. */
  fault?: string;
  contradicted?: boolean;
}

/** Log odds that words support a claim. docs/ask.md says how they were fitted. */
const ODDS = { base: 0.33, entailment: 0.22, meaning: 3.5, unsaidWord: -0.32 };
/** With no English to reason in, only a near translation will do. */
const BY_MEANING_ALONE = { even: 0.75, slope: 12 };
/** Factors that keep a claim with a fault under the pass mark, and in its order among such claims. */
const FAULTY = 0.49;
const CONTRADICTED = 0.35;
/** The entailment model calls any two unrelated sentences a contradiction, so they must be on one subject too. */
const CONFLICT = { sure: 0.8, meaning: 0.5, wording: 0.35 };
const MOST_EXHIBITS = 3;
const UNNAMED_SPEAKER = /Speaker \d+/g;

const wordsOf = (exhibit: Exhibit) => exhibit.english ?? exhibit.text;
const asPhrase = (text: string) => ` ${termsOf(text).join(' ')} `;
const quoted = (words: string[]) => words.map((word) => `“${word}”`).join(', ');

/** With who spoke, so that "Ada saw the flood" follows from Ada's "I saw the flood". */
const premiseOf = (exhibits: Exhibit[]) =>
  exhibits
    .map((exhibit, n) => {
      const { speaker } = exhibit;
      return speaker && speaker !== exhibits[n - 1]?.speaker
        ? `${speaker} says: ${wordsOf(exhibit)}`
        : wordsOf(exhibit);
    })
    .join(' ');

/** Weighs claims against words, by several signals. It keeps what the models said for as long as it lives. */
export class Judge {
  readonly #models: Models;
  readonly #job: Job;
  readonly #notes: Set<string>;
  readonly #meanings = new Map<string, Float32Array>();
  readonly #entailments = new Map<string, Entailment>();
  #entail?: Promise<Runner<'entailment'> | undefined>;

  constructor(models: Models, job: Job, notes: Set<string>) {
    this.#models = models;
    this.#job = job;
    this.#notes = notes;
  }

  async meaningOf(said: string | Exhibit): Promise<Float32Array> {
    if (typeof said !== 'string') return (said.meaning ??= await this.meaningOf(said.text));
    if (!this.#meanings.has(said)) {
      const embed = await this.#models.open('sentence', this.#job);
      this.#meanings.set(said, (await embed([said]))[0]!);
    }
    return this.#meanings.get(said)!;
  }

  /** Undefined if the model cannot be had. */
  async entailment(premise: string, hypothesis: string): Promise<Entailment | undefined> {
    const entail = await (this.#entail ??= this.#models.openIfAvailable('entailment', this.#job));
    if (!entail) {
      this.#notes.add(
        'The model that checks claims could not be downloaded, so only close wording counts as support.',
      );
      return undefined;
    }
    const key = `${premise}\n${hypothesis}`;
    if (!this.#entailments.has(key)) {
      // The model blocks this process, so other commands and a cancellation are let in between runs.
      await breathe(undefined, { signal: this.#job.signal });
      this.#entailments.set(key, await entail({ premise, hypothesis }));
    }
    return this.#entailments.get(key);
  }

  /** Whether two English sentences on one subject surely cannot both be true. */
  async conflict(one: string, other: string, likeness: number): Promise<boolean> {
    const isAlike = likeness >= CONFLICT.meaning;
    const hasSign = seemsToDeny(one, other) || (isAlike && countDifferently(one, other));
    if (!hasSign && !(isAlike && sharedWording(one, other) >= CONFLICT.wording)) return false;
    return ((await this.entailment(one, other))?.contradicts ?? 0) >= (hasSign ? SUSPECT : CONFLICT.sure);
  }

  /** How far these exhibits, and no others, support the claim. */
  async weigh(claim: string, given: Exhibit[]): Promise<Ruling> {
    const exhibits = inTimeOrder(given);
    const meaning = await this.meaningOf(claim);
    let nearest = { exhibit: exhibits[0]!, likeness: -1 };
    for (const exhibit of exhibits) {
      const likeness = dot(meaning, await this.meaningOf(exhibit));
      if (likeness > nearest.likeness) nearest = { exhibit, likeness };
    }
    if (asPhrase(nearest.exhibit.text) === asPhrase(claim) && !/[?？]\W*$/.test(nearest.exhibit.text))
      return { support: 1, exhibits: [nearest.exhibit] };

    const premise = premiseOf(exhibits);
    const inEnglish = nearest.exhibit.english !== undefined;
    const judged = inEnglish ? await this.entailment(premise, claim) : undefined;
    const unsaid = stemsOf(claim).difference(stemsOf(premise)).size;
    const chance = toChance(
      judged
        ? ODDS.base +
            ODDS.entailment * toLogOdds(judged.entails) +
            ODDS.meaning * nearest.likeness +
            ODDS.unsaidWord * unsaid
        : BY_MEANING_ALONE.slope * (nearest.likeness - BY_MEANING_ALONE.even) - (inEnglish ? unsaid : 0),
    );
    if (!inEnglish)
      this.#notes.add('Speech in other languages was compared by its meaning and numbers alone.');

    // A denial is often less like the claim than a sentence on something else is, so each is tried.
    for (const exhibit of judged && judged.entails < 0.5 ? exhibits : []) {
      if (await this.conflict(wordsOf(exhibit), claim, dot(meaning, await this.meaningOf(exhibit)))) {
        const fault = 'The footage says otherwise.';
        return { support: chance * CONTRADICTED, exhibits: [exhibit], fault, contradicted: true };
      }
    }
    const fault = faultOf(claim, premise, nearest.exhibit, judged);
    const support = fault ? chance * FAULTY : chance;
    return {
      support,
      exhibits,
      fault: fault ?? (support < SUPPORT.enough ? 'The footage does not say this.' : undefined),
    };
  }

  /** Weighs the claim against those of `pool` that bear on it most, and cites no more of them than it needs. */
  async seek(claim: string, pool: Exhibit[]): Promise<Ruling | undefined> {
    const meaning = await this.meaningOf(claim);
    const stems = stemsOf(claim);
    const left: { exhibit: Exhibit; likeness: number }[] = [];
    for (const exhibit of pool) left.push({ exhibit, likeness: dot(meaning, await this.meaningOf(exhibit)) });
    const chosen: Exhibit[] = [];
    // Each further exhibit is chosen for the words that the others lack.
    for (let unsaid = stems; chosen.length < MOST_EXHIBITS && left.length > 0;) {
      const worths = left.map(
        ({ exhibit, likeness }) => likeness + unsaid.intersection(exhibit.stems).size / (stems.size || 1),
      );
      const best = worths.reduce((most, worth, n) => (worth > worths[most]! ? n : most), 0);
      chosen.push(left.splice(best, 1)[0]!.exhibit);
      unsaid = unsaid.difference(chosen.at(-1)!.stems);
    }
    if (chosen.length === 0) return undefined;

    const ofAll = await this.weigh(claim, chosen);
    if (ofAll.contradicted || ofAll.support < SUPPORT.enough / 2) return ofAll;
    for (let count = 1; count < chosen.length; count++) {
      const ofFewer = await this.weigh(claim, chosen.slice(0, count));
      if (!ofFewer.fault) return { ...ofFewer, support: Math.max(ofFewer.support, ofAll.support) };
      if (ofAll.fault) break;
    }
    return ofAll;
  }
}

function faultOf(claim: string, premise: string, nearest: Exhibit, judged?: Entailment): string | undefined {
  // "Speaker 2" may be named, but is no evidence for a count of two.
  const numbers = numbersBeyond(claim.replace(UNNAMED_SPEAKER, ''), premise.replace(UNNAMED_SPEAKER, ''));
  // Names are spelt otherwise in other languages, as numbers in words are.
  const names = nearest.english === undefined ? [] : namesBeyond(claim, premise);
  if (names.length + numbers.length > 0)
    return `The footage does not give ${quoted([...names, ...numbers])} here.`;
  if (judged) return judged.entails < 0.5 ? 'The footage does not say this.' : undefined;
  return isNegated(claim) === isNegated(wordsOf(nearest))
    ? undefined
    : 'One of the two is a denial, and the other is not.';
}
