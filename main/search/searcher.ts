import type { Models } from '../../native-models/models.ts';
import { RushesError } from '../base/errors.ts';
import type { Channel } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import { type Asset, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { sourceTimecode } from '../time/timecode.ts';
import { type Asking, ContentSearch } from './content-search.ts';
import { FileClues, type QueryClues } from './file-clues.ts';
import { type Filters, scopeOf } from './filters.ts';
import { bestFirst, type Finding, gatherHits, isMatch, weakened } from './findings.ts';
import { type Scope, WEAKEST_SCORE } from './hit.ts';
import { likeTakes } from './like-takes.ts';
import type { Moment, SearchResult } from './moment.ts';
import { toChance, toLogOdds } from './odds.ts';
import { Pauses } from './pauses.ts';
import { ShotSearch } from './shots/shot-search.ts';
import { SpeakerSearch } from './speakers/speaker-search.ts';

export interface SearchOptions {
  /** Files and folders to look in, or assets. */
  within?: string[] | Scope;
  filters?: Filters;
  channels?: Channel[];
  quick?: boolean;
  every?: boolean;
  limit: number;
}

/** A picture to look for: a frame that is indexed, or its vector. */
export type Example = { assetId: number; time: number } | Float32Array;

const MOST_WEAKER = 100;
/** Log odds for a file whose name holds the whole query: enough to order results, seldom to make a match. */
const NAME_ODDS = 0.7;
const WHOLE_FILE_SCORE = 0.9;

/** From a query to moments: narrows the files, searches what is in them, and ranks the whole. */
export class Searcher {
  readonly #library: Library;
  readonly #content: ContentSearch;
  readonly #words: SpeakerSearch;
  readonly #pauses = new Pauses(() => this.#content.loadSome());
  readonly #clues: FileClues;
  #allFootage?: { of: ReadonlySet<number>; without: string; scope: Scope };

  constructor(library: Library, models: Models) {
    this.#library = library;
    this.#clues = new FileClues(library.finder);
    this.#content = new ContentSearch(library, models);
    this.#words = new SpeakerSearch(library, models, new ShotSearch(library, models, this.#content));
  }

  search(text: string, options: SearchOptions, job: Job): Promise<SearchResult> {
    return this.#pauses.after(this.#search(text, options, job));
  }

  /** Resolves when no search is running. */
  idle(): Promise<void> {
    return this.#pauses.idle();
  }

  async #search(text: string, options: SearchOptions, job: Job): Promise<SearchResult> {
    if (termsOf(text).length === 0)
      throw new RushesError('invalid-input', 'The query has no words. Say what to look for.');
    const query = text.replace(/\s+/g, ' ');
    const asking = { ...options, scope: this.#scope(options), job, notes: new Set<string>() };
    if (Array.isArray(options.within) && asking.scope) this.#library.queue.bringForward([...asking.scope]);
    const clues = await this.#clues.read(query, asking.scope);
    const findings = this.#weighNames(await this.#findByShoot(query, clues, asking), clues);
    return this.present(findings, options.limit, [...asking.notes], clues);
  }

  async searchLike(example: Example, options: SearchOptions): Promise<SearchResult> {
    const { picture } = this.#content;
    const vector =
      example instanceof Float32Array ? example : picture.vectorOf(example.assetId, example.time);
    if (!vector) throw new RushesError('not-found', 'That frame is not indexed yet.');
    return this.present(
      gatherHits(await this.#pauses.after(picture.findLike(vector, this.#scope(options)))),
      options.limit,
      [],
    );
  }

  /** Whether these very words, or nearly, are said somewhere. */
  isSaid(text: string, options: SearchOptions): boolean {
    return this.#content.speech.findWords(text, this.#scope(options)).some(({ verbatim }) => verbatim);
  }

  /** The assets that a search with these options looks in. */
  assetsIn(options: SearchOptions): number[] {
    return [...(this.#scope(options) ?? this.#library.finder.listed())];
  }

  #scope({ within, filters = {} }: SearchOptions): Scope {
    // A tutorial is searched only where it is named itself.
    const tutorials = this.#library.tutorials.assetIds();
    const assetsAt = (path: string) => {
      const known = this.#library.assets.atPath(path);
      const found = known ? [known.id] : [...scopeOf(this.#library, { in: [path] })!];
      if (found.length === 0)
        throw new RushesError('not-found', `${path} is not in the library. Add it first.`);
      return known ? found : found.filter((id) => !tutorials.has(id));
    };
    const [named, filtered] = [
      Array.isArray(within) ? new Set(within.flatMap(assetsAt)) : (within ?? this.#footage(tutorials)),
      scopeOf(this.#library, filters),
    ];
    return named && filtered ? named.intersection(filtered) : (named ?? filtered);
  }

  /** Everything but the tutorials. It is the same set while they are, so that what is selected by it is kept. */
  #footage(tutorials: Set<number>): Scope {
    if (tutorials.size === 0) return undefined;
    const [listed, without] = [this.#library.finder.listed(), [...tutorials].join()];
    if (this.#allFootage?.of !== listed || this.#allFootage.without !== without)
      this.#allFootage = { of: listed, without, scope: listed.difference(tutorials) };
    return this.#allFootage.scope;
  }

  #wholeFiles(assetIds: Iterable<number>): Finding[] {
    return this.#library.overview
      .durationsOf(assetIds)
      .map(([assetId, end]) => ({ assetId, start: 0, end, score: WHOLE_FILE_SCORE, reasons: [] }));
  }

  /** A place or a date in the query narrows the files, and the rest of it is looked for in them. */
  async #findByShoot(query: string, { shoot }: QueryClues, asking: Asking): Promise<Finding[]> {
    if (!shoot) return this.#words.find(query, asking);
    const isWhole = termsOf(shoot.rest).length === 0;
    const there = isWhole
      ? this.#wholeFiles(shoot.assets)
      : await this.#words.find(shoot.rest, { ...asking, scope: shoot.assets });
    // Footage with no position or date may still show or mention the place.
    const anywhere = await this.#words.find(query, asking);
    const known = new Set(there.filter(isMatch).map(({ assetId }) => assetId));
    const elsewhere = anywhere.filter(({ assetId }) => !known.has(assetId));
    if (shoot.certain) return [...there, ...elsewhere.map(weakened)];
    return isWhole ? [...there.map(weakened), ...anywhere] : [...there.filter(isMatch), ...elsewhere];
  }

  #weighNames(findings: Finding[], { names }: QueryClues): Finding[] {
    const found = new Set(findings.map(({ assetId }) => assetId));
    // In a file that has matches, its name must not make more of what they outdid.
    const matched = new Set(findings.filter(isMatch).map(({ assetId }) => assetId));
    const namedOnly = names.flatMap(({ assets, share }) =>
      share < 1 ? [] : [...assets].filter((id) => !found.has(id)),
    );
    return [
      ...findings.map((finding) => {
        const share = names.find(({ assets }) => assets.has(finding.assetId))?.share;
        return share && (isMatch(finding) || !matched.has(finding.assetId))
          ? { ...finding, score: toChance(toLogOdds(finding.score) + NAME_ODDS * share) }
          : finding;
      }),
      ...this.#wholeFiles(namedOnly).map(weakened),
    ];
  }

  /** Ranks findings, and gives each its file. */
  present(findings: Finding[], limit: number, notes: string[], clues?: QueryClues): SearchResult {
    // Another process may remove an asset at any time.
    return this.#library.atOneInstant(() => this.#present(findings, limit, notes, clues));
  }

  #present(findings: Finding[], limit: number, notes: string[], clues?: QueryClues): SearchResult {
    const listed = this.#library.finder.listed();
    const ranked = findings
      .filter(({ score, assetId }) => score >= WEAKEST_SCORE && listed.has(assetId))
      .sort((a, b) => bestFirst(a, b) || a.assetId - b.assetId || a.start - b.start);
    const matches = ranked.filter(isMatch);
    if (matches.length > limit) notes.push(`Only the best ${limit} of ${matches.length} matches are given.`);
    const files = new Map<number, { asset: Asset } & ReturnType<typeof locate>>();
    const toMoment = ({ assetId, start, end, score, reasons, key }: Finding, look?: number): Moment => {
      if (!files.has(assetId)) {
        const asset = this.#library.assets.get(assetId)!;
        files.set(assetId, { ...locate(asset), asset });
      }
      const { path: file, online, asset } = files.get(assetId)!;
      const timecode = sourceTimecode(asset.media, start);
      return {
        assetId,
        file,
        online,
        timecode,
        start,
        end,
        score,
        reasons: [...reasons, ...(clues?.reasonsOf(asset) ?? [])],
        key,
        look,
      };
    };
    const looks = likeTakes(matches);
    return {
      moments: matches.slice(0, limit).map((finding, n) => toMoment(finding, looks[n])),
      weaker: ranked
        .slice(matches.length, matches.length + Math.min(limit, MOST_WEAKER))
        .map((finding) => toMoment(finding)),
      notes,
    };
  }
}
