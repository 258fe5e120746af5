import { setImmediate as breathe } from 'node:timers/promises';
import type { Models } from '../../../native-models/models.ts';
import { cosine } from '../../../native-models/vectors.ts';
import type { Job } from '../../base/job.ts';
import type { Library } from '../../library/library.ts';
import { termsOf } from '../../library/terms.ts';
import type { ChannelQuery, Hit } from '../hit.ts';
import { besideBest, toChance } from '../odds.ts';
import { TermMatches, termWeight } from '../term-matches.ts';
import type { ScoredTrack, Track, VectorIndex } from '../vector-index.ts';
import { contentTerms, isQuestion, subjectOf } from '../words.ts';
import { type Discourse, discourseOf, englishOf, rangeOf, type Span, sum, textOf } from './discourse.ts';
import { likeliestPassage, type Signs } from './extent.ts';

/** A window that may answer the query. */
interface Candidate {
  discourse: Discourse;
  window: Span;
  /** The cosine of its meaning with the query's, and the share of the query's terms that it holds. */
  meaning: number;
  wording: number;
  logit: number;
}

const MOST_RECORDINGS = 24;
/** The reranker's time goes by the length of what it reads. */
const TERMS_READ = 2200;
const PASSAGES_A_RECORDING = 3;

/** Log odds that a window answers the query. */
const ODDS = {
  base: 0.6,
  logit: 0.5,
  meaning: 8,
  wording: 4,
  /** The query may as well describe a picture, so a loose likeness in speech is not enough. */
  unasked: -5,
  /** Among more lines than one recording has, chance likenesses get stronger. */
  logLines: -0.5,
};
const LINES_OF_ONE_RECORDING = 1000;
/** How far under the best another recording's passage may be and still match; and another in the same recording. */
const MARGIN = { across: 3, within: 0.15 };

/** What the reranker would say, roughly. It stands in while the user types, and for languages other than English. */
const estimatedLogit = (meaning: number, wording: number) => 16 * meaning + 12 * wording - 15;

/** Finds the passages of speech that are about a subject or answer a question. */
export class PassageSearch {
  readonly #library: Library;
  readonly #models: Models;
  readonly #index: VectorIndex;
  readonly #discourses = new WeakMap<Track, Discourse>();

  constructor(library: Library, models: Models, index: VectorIndex) {
    this.#library = library;
    this.#models = models;
    this.#index = index;
  }

  async find({ text, named, scope, quick }: ChannelQuery, job: Job): Promise<Hit[]> {
    const tracks = this.#index.tracks(scope);
    if (tracks.length === 0) return [];
    const subject = subjectOf(text);
    const [query] = await (await this.#models.open('sentence', job))([subject]);
    const matches = new TermMatches(this.#library, contentTerms(subject), tracks);
    const recordings = likeliestTracks(await this.#index.score(query!, scope), matches).map((track) =>
      this.#discourseOf(track),
    );
    const signs = new Map(
      recordings.map((discourse) => [discourse, signsIn(discourse, text, query!, matches)]),
    );
    const candidates = await this.#read(subject, shortlist(signs), quick, job);
    for (const { discourse, window, logit } of candidates) signs.get(discourse)!.logits.set(window, logit);

    const lines = sum(tracks.map(({ ids }) => ids.length));
    const shared =
      ODDS.base +
      ODDS.unasked * Number(!named && !isQuestion(text) && subject === text) +
      ODDS.logLines * Math.max(0, Math.log(lines / LINES_OF_ONE_RECORDING));
    const oddsOf = ({ logit, meaning, wording }: Candidate) =>
      shared + ODDS.logit * logit + ODDS.meaning * meaning + ODDS.wording * wording;
    const passages = [...Map.groupBy(candidates, ({ discourse }) => discourse)].flatMap(([discourse, own]) =>
      passagesIn(
        discourse,
        signs.get(discourse)!,
        own.map((candidate) => ({ ...candidate.window, odds: oddsOf(candidate) })),
      ),
    );
    const best = Math.max(...passages.map(({ odds }) => odds));
    return passages.map(({ odds, ...place }) => ({
      ...place,
      channel: 'speech',
      score: toChance(besideBest(odds, best, MARGIN.across)),
    }));
  }

  #discourseOf(track: Track): Discourse {
    if (!this.#discourses.has(track))
      this.#discourses.set(track, discourseOf(track, this.#library.evidence.of(track.assetId, 'speech')));
    return this.#discourses.get(track)!;
  }

  async #read(
    query: string,
    candidates: Candidate[],
    quick: boolean | undefined,
    job: Job,
  ): Promise<Candidate[]> {
    const rerank = quick ? undefined : await this.#models.openIfAvailable('reranker', job);
    const read: Candidate[] = [];
    for (const candidate of candidates) {
      const passage = englishOf(candidate.discourse, candidate.window);
      if (passage === undefined) {
        // Another language shares no words with the query, and is no worse an answer for that.
        const wording = Math.max(candidate.wording, 1.5 * (candidate.meaning - 0.3));
        read.push({ ...candidate, wording, logit: estimatedLogit(candidate.meaning, wording) });
      } else {
        read.push(rerank ? { ...candidate, logit: await rerank({ query, passage }) } : candidate);
      }
      // The model blocks this process, so a newer query is let in between runs.
      if (rerank) await breathe(undefined, { signal: job.signal });
    }
    return read;
  }
}

/** The recordings in which a few lines together come nearest to the query. */
function likeliestTracks(scored: ScoredTrack[], matches: TermMatches): Track[] {
  return scored
    .map(({ track, scores }) => {
      let best = -Infinity;
      for (let row = 0; row < scores.length; row++) {
        const [before, after] = [Math.max(0, row - 1), Math.min(scores.length - 1, row + 1)];
        const bits =
          matches.bitsOf(track.ids[before]!) |
          matches.bitsOf(track.ids[row]!) |
          matches.bitsOf(track.ids[after]!);
        best = Math.max(
          best,
          0.6 * scores[row]! + 0.2 * (scores[before]! + scores[after]!) + (bits && matches.shareOf(bits)),
        );
      }
      return { track, best };
    })
    .sort((a, b) => b.best - a.best)
    .slice(0, MOST_RECORDINGS)
    .map(({ track }) => track);
}

function signsIn(
  { units }: Discourse,
  text: string,
  query: Float32Array,
  matches: TermMatches,
): Signs & { matches: TermMatches } {
  const lines = sum(units.map((unit) => unit.lines.length));
  const counts = matches.terms.map((_, n) =>
    units.map((unit) => unit.lines.filter(({ id }) => matches.bitsOf(id) & (1 << n)).length),
  );
  const weights = counts.map((own) => termWeight(sum(own), lines));
  const asked = ` ${termsOf(text).join(' ')} `;
  const speakers = new Set(units.flatMap((unit) => unit.lines.map(({ speaker }) => speaker)));
  const named = new Set(
    [...speakers].filter((speaker) => speaker && asked.includes(` ${termsOf(speaker).join(' ')} `)),
  );
  return {
    query,
    matches,
    logits: new Map(),
    terms: counts.map((own, n) => ({ weight: weights[n]! / sum(weights), counts: own })),
    byNamedSpeaker: units.map((unit) =>
      sum(unit.lines.map(({ speaker, length }) => (named.has(speaker) ? length : 0))),
    ),
    isSubject: !isQuestion(text),
  };
}

/** The windows, of all recordings, that are most worth the reranker's time. */
function shortlist(signs: Map<Discourse, ReturnType<typeof signsIn>>): Candidate[] {
  const all = [...signs].flatMap(([discourse, { query, matches }]) =>
    discourse.windows.map((window) => {
      const units = discourse.units.slice(window.first, window.last + 1);
      const bits = units.reduce(
        (held, { lines }) => lines.reduce((own, { id }) => own | matches.bitsOf(id), held),
        0,
      );
      const [meaning, wording] = [cosine(window.meaning, query), matches.shareOf(bits)];
      return {
        discourse,
        window,
        meaning,
        wording,
        logit: estimatedLogit(meaning, wording),
        length: sum(units.map(({ length }) => length)),
      };
    }),
  );
  let left = TERMS_READ;
  return all
    .sort((a, b) => b.logit - a.logit)
    .filter(({ length }) => (left -= Math.max(length, 40)) > -length);
}

/** A recording's passages, each with the odds of the best window in it. */
function passagesIn(discourse: Discourse, signs: Signs, windows: (Span & { odds: number })[]) {
  const taken: Span[] = [];
  const touches = (a: Span, b: Span) => a.first <= b.last && b.first <= a.last;
  const isFree = (span: Span) => !taken.some((other) => touches(span, other));
  const ranked = windows.toSorted((a, b) => b.odds - a.odds);
  const passages = [];
  for (
    let left = ranked;
    passages.length < PASSAGES_A_RECORDING && left[0] && left[0].odds > -3;
    left = left.filter(isFree)
  ) {
    const span = likeliestPassage(discourse, signs, (unit) => isFree({ first: unit, last: unit }));
    const heart = span && left.find((window) => touches(window, span));
    if (!heart) break;
    const odds: number =
      taken.length === 0
        ? ranked[0]!.odds
        : Math.min(heart.odds, heart.odds - ranked[0]!.odds + MARGIN.within);
    taken.push(span);
    const text = textOf(discourse, {
      first: Math.max(span.first, heart.first),
      last: Math.min(span.last, heart.last),
    });
    passages.push({ ...rangeOf(discourse, span), assetId: discourse.assetId, text, odds });
  }
  return passages;
}
