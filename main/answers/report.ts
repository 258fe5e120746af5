import { dot } from '../../native-models/vectors.ts';
import type { Citation, Statement } from './answer.ts';
import { citationsOf } from './citations.ts';
import type { Exhibit } from './exhibits.ts';
import { type Judge, SUSPECT } from './judge.ts';
import { haveOtherFigures } from './numbers.ts';
import { addsParticulars, isNegated, numbersBeyond, seemsToDeny } from './particulars.ts';
import { shareHeld, stemsOf } from './wording.ts';

/** A statement that has been checked against its exhibits. */
export interface Claim {
  text: string;
  /** Only English can be tested for entailment. */
  inEnglish: boolean;
  exhibits: Exhibit[];
  support: number;
  /** Log odds that compare only with those of the same answer's other claims. */
  importance: number;
}

/** The claims that state one fact. */
export interface Fact {
  /** That of the claim that says most, until they are merged into one sentence. */
  text: string;
  claims: Claim[];
  /** Those of `claims` that say less than `text`. */
  lesser: Set<Claim>;
  meaning: Float32Array;
  rivals: Set<Fact>;
  /** From other videos: sentences that report some of it. */
  echoes: Exhibit[];
}

/** Says whether two statements that the entailment model suspects do contradict each other. */
export type Confirm = (one: string, other: string) => Promise<boolean>;

/** Cosines: under the first, two claims are not compared; over the second, they are the same words or nearly. */
const LIKENESS = { related: 0.5, same: 0.9 };
const FACTS_COMPARED = 2;
/** What it takes for a sentence elsewhere to be reporting the same thing. */
const SAME_MATTER = { likeness: 0.55, words: 2 };
const SOURCE_ODDS = 0.5;

const sourcesOf = (claims: Claim[]) =>
  new Set(
    claims.flatMap(({ exhibits }) => exhibits.map(({ video, speaker }) => `${video.assetId} ${speaker}`)),
  );
const supportOf = ({ claims }: Fact) => Math.max(...claims.map(({ support }) => support));

const rankOf = (fact: Fact) =>
  Math.max(...fact.claims.map(({ importance }) => importance)) +
  4 * Math.log(supportOf(fact)) +
  SOURCE_ODDS * Math.log(sourcesOf(fact.claims).size);

function citationsFor({ claims, lesser, echoes }: Fact): Citation[] {
  const whole = new Set(claims.filter((claim) => !lesser.has(claim)).flatMap(({ exhibits }) => exhibits));
  const partial = new Set([...[...lesser].flatMap(({ exhibits }) => exhibits), ...echoes]).difference(whole);
  return [
    ...citationsOf(whole),
    ...citationsOf(partial).map((citation) => ({ ...citation, inPart: true as const })),
  ];
}

/** Gathers claims so that each fact stands once, with all its sources, and beside any that denies it. */
export class Report {
  readonly facts: Fact[] = [];
  readonly #judge: Judge;
  readonly #confirm?: Confirm;

  constructor(judge: Judge, confirm?: Confirm) {
    this.#judge = judge;
    this.#confirm = confirm;
  }

  /** With `onlyIfKnown`, a claim counts only if it repeats or denies a fact that is here. */
  async add(claim: Claim, onlyIfKnown = false): Promise<void> {
    const cited = new Set(this.facts.flatMap(({ claims }) => claims.flatMap(({ exhibits }) => exhibits)));
    if (claim.support === 1 && claim.exhibits.every((exhibit) => cited.has(exhibit)) && !this.#confirm)
      return;
    const [only, ...more] = claim.exhibits;
    const meaning = await this.#judge.meaningOf(
      more.length === 0 && claim.support === 1 ? only! : claim.text,
    );
    const related = this.facts
      .map((fact) => ({ fact, likeness: dot(meaning, fact.meaning) }))
      .filter(({ fact, likeness }) => likeness >= LIKENESS.related || seemsToDeny(claim.text, fact.text))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, FACTS_COMPARED);
    const rivals = new Set<Fact>();
    for (const { fact, likeness } of related) {
      const relation = await this.#relate(claim, fact, likeness);
      if (relation === 'denies') rivals.add(fact);
      else if (relation) {
        if (relation === 'says more')
          Object.assign(fact, { text: claim.text, meaning, lesser: new Set(fact.claims) });
        if (relation === 'says less') fact.lesser.add(claim);
        fact.claims.push(claim);
        return;
      }
    }
    if (onlyIfKnown && rivals.size === 0) return;
    const fact = { text: claim.text, claims: [claim], lesser: new Set<Claim>(), meaning, rivals, echoes: [] };
    for (const rival of rivals) rival.rivals.add(fact);
    this.facts.push(fact);
  }

  async #relate(claim: Claim, fact: Fact, likeness: number) {
    const [ours, theirs] = [claim.text, fact.text];
    if (ours === theirs) return 'repeats';
    if (!claim.inEnglish || !fact.claims[0]!.inEnglish) {
      const agree = isNegated(ours) === isNegated(theirs) && numbersBeyond(ours, theirs).length === 0;
      return likeness >= LIKENESS.same && agree && claim.exhibits[0]!.text !== '' ? 'repeats' : undefined;
    }
    // The model is slow, so it is asked only what the words leave possible.
    const follows = async (premise: string, hypothesis: string) =>
      !addsParticulars(hypothesis, premise) &&
      stemsOf(hypothesis).intersection(stemsOf(premise)).size >= SAME_MATTER.words &&
      shareHeld(stemsOf(hypothesis), stemsOf(premise)) + likeness >= 0.9 &&
      ((await this.#judge.entailment(premise, hypothesis))?.entails ?? 0) >= 0.5;
    const [saysAll, addsNothing] = [await follows(ours, theirs), await follows(theirs, ours)];
    if (addsNothing) return saysAll ? 'repeats' : 'says less';
    if (saysAll) return 'says more';
    if (sourcesOf([claim]).isSubsetOf(sourcesOf(fact.claims))) return undefined;
    const denies = this.#confirm
      ? ((await this.#judge.entailment(theirs, ours))?.contradicts ?? 0) >= SUSPECT &&
        (await this.#confirm(theirs, ours))
      : await this.#judge.conflict(theirs, ours, likeness);
    return denies ? 'denies' : undefined;
  }

  /** Sentences seldom say just the same, so each fact also gets the nearest from each video that it does not cite. */
  async corroborate(pool: Exhibit[], subject: string): Promise<void> {
    const byVideo = Map.groupBy(pool, ({ video }) => video);
    for (const fact of this.facts) {
      const stems = stemsOf(fact.text);
      // Every video names the subject.
      const own = stems.difference(stemsOf(subject));
      const sharesWords = (other: Exhibit) =>
        stems.intersection(other.stems).size >= SAME_MATTER.words && !own.isDisjointFrom(other.stems);
      const heard = new Set(
        [fact, ...fact.rivals].flatMap(({ claims }) => claims.map(({ exhibits }) => exhibits[0]!.video)),
      );
      for (const [video, exhibits] of byVideo) {
        const nearest = (heard.has(video) ? [] : exhibits)
          .filter((exhibit) => exhibit.english && exhibit.meaning && sharesWords(exhibit))
          .map((exhibit) => ({
            exhibit,
            text: exhibit.english!,
            likeness: dot(fact.meaning, exhibit.meaning!),
          }))
          .sort((a, b) => b.likeness - a.likeness)[0];
        if (!nearest || nearest.likeness < SAME_MATTER.likeness) continue;
        const { exhibit, text, likeness } = nearest;
        if (haveOtherFigures(fact.text, text) || isNegated(fact.text) !== isNegated(text)) continue;
        if (!(await this.#judge.conflict(fact.text, text, likeness))) fact.echoes.push(exhibit);
      }
    }
  }

  /** The most important first, each followed by those that deny it. */
  statements(): Statement[] {
    const ranked = this.facts.toSorted((a, b) => rankOf(b) - rankOf(a) || 0);
    const ordered = [...new Set(ranked.flatMap((fact) => [fact, ...fact.rivals]))];
    return ordered.map((fact) => ({
      text: fact.text,
      support: supportOf(fact),
      citations: citationsFor(fact),
      disagreesWith: [...fact.rivals].map((rival) => ordered.indexOf(rival)).sort((a, b) => a - b),
    }));
  }
}
