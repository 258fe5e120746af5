import { setImmediate as breathe } from 'node:timers/promises';
import type { Models } from '../../native-models/models.ts';
import { attempt, toFailure } from '../base/errors.ts';
import { type Channel, CHANNELS } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { type Finding, gatherHits, weakened } from './findings.ts';
import type { ChannelSearch, Hit, Scope } from './hit.ts';
import { PictureSearch } from './picture-search.ts';
import { clausePairs, type Part, splitQuotes, toPart } from './query.ts';
import { type SoundSearch, soundSearch } from './sound-search.ts';
import { SpeechSearch } from './speech-search.ts';
import { textSearch } from './text-search.ts';
import { whereAll } from './combine.ts';
import { VectorIndex } from './vectors/vector-index.ts';
import { contentTerms } from './words.ts';

/** One search as it runs. */
export interface Asking {
  scope: Scope;
  /** The channels that the user chose. Without them, all are asked. */
  channels?: Channel[];
  quick?: boolean;
  every?: boolean;
  job: Job;
  /** Gathers what the user should know about this search. */
  notes: Set<string>;
}

/** A clause after one of these may be a sound that is heard meanwhile, though its wording does not say so. */
const AT_THE_SAME_TIME = new Set(['while', 'whilst', 'as', 'with', 'over', 'amid', 'accompanied by']);
const SURELY_A_SOUND = 0.7;

/** Finds a query in what footage shows, says and sounds like: reads it into parts, and asks the channels. */
export class ContentSearch {
  readonly picture: PictureSearch;
  readonly speech: SpeechSearch;
  readonly #library: Library;
  readonly #sound: SoundSearch;
  readonly #vectors: Record<'picture' | 'speech', VectorIndex>;
  readonly #channels: Record<Channel, ChannelSearch>;

  constructor(library: Library, models: Models) {
    this.#library = library;
    this.#sound = soundSearch(library, models);
    this.#vectors = {
      picture: new VectorIndex(library, 'picture'),
      speech: new VectorIndex(library, 'speech'),
    };
    this.picture = new PictureSearch(models, this.#vectors.picture);
    this.speech = new SpeechSearch(library, models, this.#vectors.speech);
    this.#channels = {
      picture: this.picture,
      speech: this.speech,
      sound: this.#sound,
      text: textSearch(library),
    };
  }

  /** Brings a few more vectors into memory. Returns whether more are waiting. */
  async loadSome(): Promise<boolean> {
    return (await this.#vectors.speech.loadSome()) || this.#vectors.picture.loadSome();
  }

  async find(query: string, asking: Asking): Promise<Finding[]> {
    const { phrases, rest } = splitQuotes(query);
    const described = phrases.length === 0 || contentTerms(rest).length > 0;
    const parts = [...phrases, ...(described ? await this.#partsOf(rest, asking) : [])];
    // A line that someone remembers may hold any words, those that would name a channel too.
    if (
      phrases.length === 0 &&
      (parts.length > 1 || parts[0]!.channel) &&
      (asking.channels?.includes('speech') ?? true)
    ) {
      const said = this.speech.findWords(query, asking.scope, asking.quick);
      if (said.some(({ verbatim }) => verbatim)) return gatherHits(said);
    }
    const every = asking.every || parts.length > 1;
    const found = await Promise.all(
      parts.map(async (part) => gatherHits(await this.#findPart(part, { ...asking, every }))),
    );
    return whereAll(found);
  }

  /** The text as two parts if they are for different channels, and otherwise as one. */
  async #partsOf(text: string, { job, quick }: Asking): Promise<Part[]> {
    for (const { joint, parts } of clausePairs(text)) {
      const [first, second] = parts;
      if (first.caption || second.caption) continue;
      if (first.channel !== second.channel) return parts;
      if (!first.channel && AT_THE_SAME_TIME.has(joint) && (await this.#isHeard(second.text, job)))
        return [first, { ...second, channel: 'sound', caption: quick ? undefined : second.text }];
    }
    const whole = toPart(text);
    return [termsOf(whole.text).length > 0 ? whole : { text, exact: false }];
  }

  async #isHeard(text: string, job: Job): Promise<boolean> {
    if (!this.#library.soundsAndLines.hasSound()) return false;
    const chance = await attempt(() => this.#sound.isAbout(text, job));
    return chance.ok && chance.value >= SURELY_A_SOUND;
  }

  async #findPart({ text, exact, channel: cued, caption }: Part, asking: Asking): Promise<Hit[]> {
    const { channels: chosen = CHANNELS, scope, quick, every, job, notes } = asking;
    const only = cued && chosen.includes(cued) ? cued : undefined;
    const named = only !== undefined || chosen.length === 1;
    const isBlind = !this.picture.hasAny(scope);
    const ask = async (channel: Channel, turn: number): Promise<Hit[]> => {
      const wording = !only || channel === only ? text : channel === 'picture' ? caption : undefined;
      if (wording === undefined) return [];
      for (let n = 0; n < turn; n++) await breathe();
      job.signal.throwIfAborted();
      const query = {
        text: wording,
        exact,
        named: named || (isBlind && channel === 'speech'),
        scope,
        quick,
        every,
      };
      return this.#channels[channel].find(query, job).catch((error: unknown) => {
        const { code, message } = toFailure(error);
        if (code !== 'model-unavailable') throw error;
        notes.add(`The ${channel} channel was not searched. ${message}`);
        return [];
      });
    };
    // The picture's model is set to work before the other channels take up this thread.
    const inTurn = chosen.toSorted((a, b) => Number(b === 'picture') - Number(a === 'picture'));
    const hits = (await Promise.all(inTurn.map(ask))).flat();
    return hits.some(({ verbatim }) => verbatim)
      ? hits.map((hit) => (hit.verbatim ? hit : weakened(hit)))
      : hits;
  }
}
