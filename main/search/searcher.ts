import type { Models } from '../../native-models/models.ts';
import { RushesError, toFailure } from '../base/errors.ts';
import { type Channel, CHANNELS } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import { type Asset, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { sourceTimecode } from '../time/timecode.ts';
import { bestFirst, type Finding, gatherHits, isMatch, weakened, whereBoth } from './findings.ts';
import { type ChannelSearch, type Hit, type Scope, WEAKEST_SCORE } from './hit.ts';
import { likeTakes } from './like-takes.ts';
import type { Moment, SearchResult } from './moment.ts';
import { PictureSearch } from './picture-search.ts';
import { clausePairs, type Part, splitQuotes, toPart } from './query.ts';
import { soundSearch } from './sound-search.ts';
import { SpeechSearch } from './speech-search.ts';
import { textSearch } from './text-search.ts';
import { contentTerms } from './words.ts';

export interface SearchOptions {
  scope: Scope;
  /** The channels that the user chose. Without them, all are asked. */
  channels?: Channel[];
  quick?: boolean;
  limit: number;
}

/** One search as it runs. */
interface Asking extends SearchOptions {
  job: Job;
  notes: Set<string>;
}

/** After these, a clause that describes a sound is taken to be heard, even if the wording does not say so. */
const SIMULTANEOUS = new Set(['while', 'whilst', 'as', 'with', 'over', 'amid', 'accompanied by']);
const MOST_WEAKER = 100;

/** From a query to moments: reads it, asks the channels, and joins what they find. */
export class Searcher {
  readonly picture: PictureSearch;
  readonly #library: Library;
  readonly #speech: SpeechSearch;
  readonly #channels: Record<Channel, ChannelSearch>;

  constructor(library: Library, models: Models) {
    this.#library = library;
    this.picture = new PictureSearch(library, models);
    this.#speech = new SpeechSearch(library, models);
    this.#channels = {
      picture: this.picture,
      speech: this.#speech,
      sound: soundSearch(library, models),
      text: textSearch(library, models),
    };
  }

  async search(query: string, options: SearchOptions, job: Job): Promise<SearchResult> {
    if (termsOf(query).length === 0)
      throw new RushesError('invalid-input', 'The query has no words. Say what to look for.');
    const asking = { ...options, job, notes: new Set<string>() };
    return this.#present(await this.#findAll(query.replace(/\s+/g, ' '), asking), options.limit, [
      ...asking.notes,
    ]);
  }

  async searchLike(example: Float32Array, { scope, limit }: SearchOptions): Promise<SearchResult> {
    return this.#present(gatherHits(await this.picture.findLike(example, scope)), limit, []);
  }

  async #findAll(query: string, asking: Asking): Promise<Finding[]> {
    const { phrases, rest } = splitQuotes(query);
    const described = phrases.length === 0 || contentTerms(rest).length > 0;
    const parts = [...phrases, ...(described ? await this.#partsOf(rest, asking) : [])];
    // A line that someone remembers may hold any words, those that would name a channel too.
    if (
      phrases.length === 0 &&
      (parts.length > 1 || parts[0]!.channel) &&
      (asking.channels?.includes('speech') ?? true)
    ) {
      const said = this.#speech.findWords(query, asking.scope);
      if (said.some(({ verbatim }) => verbatim)) return gatherHits(said);
    }
    const found: Finding[][] = [];
    for (const part of parts) found.push(gatherHits(await this.#findPart(part, asking)));
    return found.reduce(whereBoth);
  }

  async #partsOf(text: string, _asking: Asking): Promise<Part[]> {
    for (const { joint, parts } of clausePairs(text)) {
      const [first, second] = parts;
      if (first.channel !== second.channel && !first.caption && !second.caption) return parts;
      if (SIMULTANEOUS.has(joint)) continue;
    }
    const whole = toPart(text);
    return [termsOf(whole.text).length > 0 ? whole : { text, exact: false }];
  }

  async #findPart({ text, exact, channel: cued, caption }: Part, asking: Asking): Promise<Hit[]> {
    const { channels: chosen = CHANNELS, scope, quick, job, notes } = asking;
    const only = cued && chosen.includes(cued) ? cued : undefined;
    const named = only !== undefined || chosen.length === 1;
    const hits: Hit[] = [];
    for (const channel of chosen) {
      const wording = !only || channel === only ? text : channel === 'picture' ? caption : undefined;
      if (wording === undefined) continue;
      job.signal.throwIfAborted();
      try {
        hits.push(
          ...(await this.#channels[channel].find({ text: wording, exact, named, scope, quick }, job)),
        );
      } catch (error) {
        const { code, message } = toFailure(error);
        if (code !== 'model-unavailable') throw error;
        notes.add(`The ${channel} channel was not searched. ${message}`);
      }
    }
    return hits.some(({ verbatim }) => verbatim)
      ? hits.map((hit) => (hit.verbatim ? hit : weakened(hit)))
      : hits;
  }

  #present(findings: Finding[], limit: number, notes: string[]): SearchResult {
    const ranked = findings
      .filter(({ score }) => score >= WEAKEST_SCORE)
      .sort((a, b) => bestFirst(a, b) || a.assetId - b.assetId || a.start - b.start);
    const matches = ranked.filter(isMatch);
    if (matches.length > limit) notes.push(`Only the best ${limit} of ${matches.length} matches are given.`);
    const files = new Map<number, { asset: Asset; path: string; online: boolean } | undefined>();
    const toMoments = (chosen: Finding[], looks: (number | undefined)[]) =>
      chosen.flatMap(({ assetId, start, end, score, reasons }, n): Moment[] => {
        if (!files.has(assetId)) {
          const asset = this.#library.assets.get(assetId);
          files.set(assetId, asset && { asset, ...locate(asset) });
        }
        const file = files.get(assetId);
        if (!file) return [];
        const timecode = sourceTimecode(file.asset.media, start);
        return [
          {
            assetId,
            file: file.path,
            online: file.online,
            timecode,
            start,
            end,
            score,
            reasons,
            look: looks[n],
          },
        ];
      });
    return {
      moments: toMoments(matches.slice(0, limit), likeTakes(matches)),
      weaker: toMoments(ranked.slice(matches.length, matches.length + Math.min(limit, MOST_WEAKER)), []),
      notes,
    };
  }
}
