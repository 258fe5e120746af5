import { captionBank } from '../../native-models/caption-bank.ts';
import { cosinesWith } from '../../native-models/dot-products.ts';
import type { Models } from '../../native-models/models.ts';
import { dot, toUnitLength } from '../../native-models/vectors.ts';
import type { Job } from '../base/job.ts';
import { mean } from '../base/numbers.ts';
import { termsOf } from '../library/terms.ts';
import { lengthOf } from '../time/ranges.ts';
import {
  type ChannelQuery,
  type ChannelSearch,
  type Hit,
  MATCH_SCORE,
  type Scope,
  WEAKEST_SCORE,
} from './hit.ts';
import { besideBest, toChance } from './odds.ts';
import { bestSights, isMoreOf, type Sight } from './sights.ts';
import { vectorAt } from './vectors/slab.ts';
import type { VectorIndex } from './vectors/vector-index.ts';

/**
 * Log odds that a sight is what a query describes. Their cosine counts for it, and few words need less of it.
 * Against it count how well everyday captions fit the sight, how like everyday captions the query is, and
 * how much footage there was in which to find a chance likeness.
 */
const ODDS = {
  base: 3.8,
  cosine: 134,
  oneWord: 1.6,
  sightBaseline: -108,
  queryBaseline: -8.2,
  logFrames: -0.3,
  glimpse: -1.5,
  name: -6,
};
/** The model gives any portrait a fair score for any person's name. A landmark scores far higher for its own. */
const WRITTEN_AS_A_NAME = /^\p{Lu}\p{Ll}\S*( \p{Lu}\p{Ll}\S*){1,2}$/u;
const BASELINE_CAPTIONS = { sight: 20, query: 10 };
const MOST_FRAMES_COUNTED = 3000;
/** A sight this short is one frame, and often the mixture of two shots. */
const GLIMPSE_SECONDS = 1.3;
/** How far under the best sight another may be and still match. A library holds more shots that fit than a file does. */
const MARGIN = { oneFile: 1, library: 4, oneWord: 5 };
const LEAST_FOLLOWING_ODDS = -1;
const BY_WORDS = { floor: 0, fall: 0.04 };
const BY_EXAMPLE = { floor: 0.5, fall: 0.15, even: 0.72, slope: 25 };

function meanOfBest(values: Float32Array, count: number): number {
  // In rising order. Sorting all the values would take most of a search's time.
  const best = values.slice(0, count).sort();
  for (let n = count; n < values.length; n++) {
    let at = 0;
    if (values[n]! <= best[0]!) continue;
    for (; at + 1 < count && best[at + 1]! < values[n]!; at++) best[at] = best[at + 1]!;
    best[at] = values[n]!;
  }
  return mean(best);
}

function toHits(sights: Sight[], logOdds: number[]): Hit[] {
  return sights
    .map<Hit>(({ vector, ...place }, n) => ({
      ...place,
      channel: 'picture',
      score: toChance(logOdds[n]!),
      look: vector,
    }))
    .filter(({ score }) => score >= WEAKEST_SCORE);
}

/**
 * Each sight's log odds beside the best. One that about matches by itself is not held against the best if it
 * is more of a sight that does match: the rest of that shot, or the same shot again.
 */
function standings(sights: Sight[], logOdds: number[], margin: number): number[] {
  const best = Math.max(...logOdds);
  const standing = logOdds.map((own) => besideBest(own, best, margin));
  const leaders = [...sights.keys()]
    .filter((n) => standing[n]! > 0)
    .sort((a, b) => standing[b]! - standing[a]!);
  const waiting = new Set(
    [...sights.keys()].filter((n) => standing[n]! <= 0 && logOdds[n]! > LEAST_FOLLOWING_ODDS),
  );
  for (const leader of leaders) {
    for (const n of waiting) {
      if (!isMoreOf(sights[leader]!, sights[n]!)) continue;
      standing[n] = standing[leader]! / 2;
      waiting.delete(n);
      leaders.push(n);
    }
  }
  return standing;
}

export class PictureSearch implements ChannelSearch {
  readonly #index: VectorIndex;
  readonly #models: Models;
  #cosinesWithBank?: ReturnType<typeof cosinesWith>;

  constructor(models: Models, index: VectorIndex) {
    this.#index = index;
    this.#models = models;
  }

  async find({ text, exact, scope, quick, every }: ChannelQuery, job: Job): Promise<Hit[]> {
    const selection = this.#index.select(scope);
    if (exact || selection.rows === 0) return [];
    const query = await this.#embed(text, job, quick);
    job.signal.throwIfAborted();
    using scores = await this.#index.score(selection, query);
    const sights = bestSights(selection, scores, { ...BY_WORDS, quick });

    this.#cosinesWithBank ??= cosinesWith(await captionBank(this.#models, job));
    const [ofQuery, ...ofSights] = await this.#cosinesWithBank([
      query,
      ...sights.map(({ vector }) => vector),
    ]);
    const words = termsOf(text).length;
    const shared =
      ODDS.base +
      ODDS.oneWord / words +
      ODDS.queryBaseline * meanOfBest(ofQuery!, BASELINE_CAPTIONS.query) +
      ODDS.name * Number(WRITTEN_AS_A_NAME.test(text)) +
      ODDS.logFrames * Math.log(Math.min(selection.rows, MOST_FRAMES_COUNTED));
    const logOdds = sights.map(
      (sight, n) =>
        shared +
        ODDS.cosine * dot(query, sight.vector) +
        ODDS.sightBaseline * meanOfBest(ofSights[n]!, BASELINE_CAPTIONS.sight) +
        ODDS.glimpse * Number(lengthOf(sight) < GLIMPSE_SECONDS),
    );
    // A word is true of many different shots, which score unlike; a sentence describes one.
    const margin = every
      ? Infinity
      : (selection.trackCount > 1 ? MARGIN.library : MARGIN.oneFile) + MARGIN.oneWord / words;
    return toHits(sights, standings(sights, logOdds, margin));
  }

  hasAny(scope: Scope): boolean {
    return this.#index.select(scope).rows > 0;
  }

  /** The sights that score best, where `scoreOf` makes a score of a frame's cosine with `vector`. */
  async sightsAlong(
    vector: Float32Array,
    scope: Scope,
    scoreOf: (cosine: number) => number,
  ): Promise<Sight[]> {
    const selection = this.#index.select(scope);
    using scores = await this.#index.score(selection, vector);
    for (let row = 0; row < scores.length; row++) scores[row] = scoreOf(scores[row]!);
    return bestSights(selection, scores, { floor: MATCH_SCORE, fall: MATCH_SCORE });
  }

  /** What looks like the picture whose vector is `example`. */
  async findLike(example: Float32Array, scope: Scope): Promise<Hit[]> {
    const { even, slope } = BY_EXAMPLE;
    const selection = this.#index.select(scope);
    using scores = await this.#index.score(selection, example);
    const sights = bestSights(selection, scores, BY_EXAMPLE);
    return toHits(
      sights,
      sights.map(({ vector }) => slope * (dot(example, vector) - even)),
    );
  }

  /** The vector of what an asset shows at `time`, if that is indexed. */
  vectorOf(assetId: number, time: number): Float32Array | undefined {
    const [track] = this.#index.select(new Set([assetId])).tracks();
    const row = track?.ends.findIndex((end) => end > time) ?? -1;
    return track && row >= 0 ? vectorAt(track, row) : undefined;
  }

  /** The model learnt from captions, so a lone word is also put as one, and only as one while it is typed. */
  async #embed(text: string, job: Job, quick?: boolean): Promise<Float32Array> {
    const embed = await this.#models.open('caption', job);
    if (termsOf(text).length > 1) return embed(text);
    const caption = `a photo of a ${text}`;
    if (quick) return embed(caption);
    const [plain, captioned] = await Promise.all([embed(text), embed(caption)]);
    return toUnitLength(plain.map((value, n) => value + captioned[n]!));
  }
}
