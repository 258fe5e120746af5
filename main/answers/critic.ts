import { unlessBadReply } from '../../native-models/language/language-model.ts';
import { dot } from '../../native-models/vectors.ts';
import { termsOf } from '../library/terms.ts';
import type { Inquiry } from './inquiry.ts';
import { type Ruling, SUPPORT, SUSPECT } from './judge.ts';
import { seemsToDeny } from './particulars.ts';
import { weighBySight } from './sights.ts';
import type { Draft, Item, Writer } from './writer.ts';

export interface Judged extends Ruling {
  text: string;
}

const MOST_ROUNDS = 4;
/** The entailment model suspects any two sentences on different subjects. */
const ONE_SUBJECT = 0.4;
const MOST_SUSPECTS = 5;

const best = (rulings: (Ruling | undefined)[]) =>
  rulings.filter((ruling) => ruling !== undefined).sort((a, b) => b.support - a.support)[0];

/** Checks the claims of one chunk against it, and has the writer repair those that are worth it. */
export class Critic {
  readonly #inquiry: Inquiry;
  readonly #writer: Writer;
  readonly #items: Item[];

  constructor(inquiry: Inquiry, writer: Writer, items: Item[]) {
    this.#inquiry = inquiry;
    this.#writer = writer;
    this.#items = items;
  }

  /** Every claim that was seen, repairs included. Those with no `fault` have passed. */
  async review(first: Draft[]): Promise<Judged[]> {
    const judged: Judged[] = [];
    const seen = new Set<string>();
    let drafts = first;
    for (let round = 1; drafts.length > 0; round++) {
      const fresh: Judged[] = [];
      for (const draft of drafts) {
        const key = JSON.stringify([draft.text, draft.exhibits.map(({ start }) => start)]);
        if (seen.has(key) || termsOf(draft.text).length === 0) continue;
        seen.add(key);
        fresh.push({ text: draft.text, ...(await this.#weigh(draft)) });
      }
      judged.push(...fresh);
      const outvoted = await this.#settleContradictions(judged, fresh);
      const complaints = [...new Set([...fresh, ...outvoted])]
        .filter(({ fault, support }) => fault && support >= SUPPORT.hopeless)
        .map(({ text, fault }) => ({ claim: text, problem: fault! }));
      if (complaints.length === 0 || round === MOST_ROUNDS) break;
      drafts = (await this.#writer.draft(this.#items, complaints).catch(unlessBadReply)) ?? [];
    }
    return judged;
  }

  async #weigh({ text, exhibits }: Draft): Promise<Ruling> {
    const { judge } = this.#inquiry;
    const words = exhibits.filter(({ channel }) => channel !== 'picture');
    const rulings = [words.length > 0 ? await judge.weigh(text, words) : undefined];
    for (const sight of exhibits.filter(({ channel }) => channel === 'picture'))
      rulings.push(...(await weighBySight(this.#inquiry, text, sight)));
    const own = best(rulings);
    if (own && !own.fault) return own;
    // A true claim often cites too little, such as a sentence without the one that names its subject.
    const pool = this.#items.flatMap(({ exhibit, jpeg }) => (jpeg ? [] : [exhibit]));
    const sought = await judge.seek(text, pool);
    if (sought && !sought.fault && !own?.contradicted) return sought;
    const fault =
      exhibits.length > 0 ? 'The picture does not show this.' : 'It cites nothing that is in the footage.';
    return own ?? { support: sought?.support ?? 0, exhibits, fault };
  }

  /** Finds fault with the less supported of each two passing claims that contradict. Returns those. */
  async #settleContradictions(all: Judged[], fresh: Judged[]): Promise<Judged[]> {
    const { judge } = this.#inquiry;
    const passing = all.filter(({ fault }) => !fault);
    const suspects: { pair: [Judged, Judged]; chance: number }[] = [];
    for (const [n, one] of passing.entries()) {
      for (const other of fresh.includes(one) ? passing.slice(0, n) : []) {
        // Two people may well disagree, and the report shows both.
        if (one.exhibits[0]!.speaker !== other.exhibits[0]!.speaker) continue;
        const likeness = dot(await judge.meaningOf(one.text), await judge.meaningOf(other.text));
        if (likeness < ONE_SUBJECT && !seemsToDeny(one.text, other.text)) continue;
        const chance = (await judge.entailment(other.text, one.text))?.contradicts ?? 0;
        if (chance >= SUSPECT)
          suspects.push({ pair: one.support < other.support ? [one, other] : [other, one], chance });
      }
    }
    const outvoted: Judged[] = [];
    for (const { pair } of suspects.sort((a, b) => b.chance - a.chance).slice(0, MOST_SUSPECTS)) {
      const [weaker, stronger] = pair;
      if (weaker.fault || stronger.fault) continue;
      const verdict = await this.#writer.adjudge(weaker.text, stronger.text);
      if (!verdict?.contradict) continue;
      weaker.fault = `It contradicts “${stronger.text}” ${verdict.hint}`.trim();
      outvoted.push(weaker);
    }
    return outvoted;
  }
}
