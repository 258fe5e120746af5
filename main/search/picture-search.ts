import { captionBank } from '../../native-models/caption-bank.ts';
import { cosinesWith } from '../../native-models/dot-products.ts';
import type { Models } from '../../native-models/models.ts';
import { dot, toUnitLength } from '../../native-models/vectors.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { lengthOf } from '../time/ranges.ts';
import { bestRows } from './best-rows.ts';
import { type ChannelQuery, type ChannelSearch, type Hit, type Scope, WEAKEST_SCORE } from './hit.ts';
import { besideBest, toChance } from './odds.ts';
import { type Sight, sightsAround } from './sights.ts';
import { type ScoredTrack, vectorAt, VectorIndex } from './vector-index.ts';

/**
 * Log odds that a sight is what a query describes. Their cosine counts for it. Against it count how well
 * everyday captions fit the sight, and how much footage there was in which to find a chance likeness.
 */
const ODDS = { base: -0.7, cosine: 134, baseline: -108, logFrames: -0.3, glimpse: -1.5 };
const BASELINE_CAPTIONS = 20;
const MOST_FRAMES_COUNTED = 3000;
/** A sight this short is one frame, and often the mixture of two shots. */
const GLIMPSE_SECONDS = 1.3;
const CANDIDATE_ROWS = 4000;
const BY_WORDS = { floor: 0, fall: 0.04 };
const BY_EXAMPLE = { floor: 0.5, fall: 0.15, even: 0.72, slope: 25 };

const meanOfBest = (values: Float32Array, count: number) =>
  values
    .toSorted()
    .subarray(-count)
    .reduce((sum, value) => sum + value, 0) / count;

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

export class PictureSearch implements ChannelSearch {
  readonly #index: VectorIndex;
  readonly #models: Models;
  #cosinesWithBank?: ReturnType<typeof cosinesWith>;

  constructor(library: Library, models: Models) {
    this.#index = new VectorIndex(library, 'picture');
    this.#models = models;
  }

  async find({ text, exact, scope }: ChannelQuery, job: Job): Promise<Hit[]> {
    const frames = this.#index.tracks(scope).reduce((sum, track) => sum + track.ids.length, 0);
    if (exact || frames === 0) return [];
    const query = await this.#embed(text, job);
    const rows = bestRows(await this.#index.score(query, scope), CANDIDATE_ROWS, BY_WORDS.floor);
    const sights = sightsAround(rows, BY_WORDS.fall);
    if (sights.length === 0) return [];

    this.#cosinesWithBank ??= cosinesWith(await captionBank(this.#models, job));
    const ofSights = await this.#cosinesWithBank(sights.map(({ vector }) => vector));
    const shared = ODDS.base + ODDS.logFrames * Math.log(Math.min(frames, MOST_FRAMES_COUNTED));
    const logOdds = sights.map(
      (sight, n) =>
        shared +
        ODDS.cosine * dot(query, sight.vector) +
        ODDS.baseline * meanOfBest(ofSights[n]!, BASELINE_CAPTIONS) +
        ODDS.glimpse * Number(lengthOf(sight) < GLIMPSE_SECONDS),
    );
    // A word is true of many different shots, which score unlike; a sentence describes one.
    const margin = 1 + 5 / termsOf(text).length;
    const best = Math.max(...logOdds);
    return toHits(
      sights,
      logOdds.map((own) => besideBest(own, best, margin)),
    );
  }

  hasAny(scope: Scope): boolean {
    return this.#index.tracks(scope).length > 0;
  }

  cosinesWith(vector: Float32Array, scope: Scope): Promise<ScoredTrack[]> {
    return this.#index.score(vector, scope);
  }

  /** What looks like the picture whose vector is `example`. */
  async findLike(example: Float32Array, scope: Scope): Promise<Hit[]> {
    const { floor, fall, even, slope } = BY_EXAMPLE;
    const sights = sightsAround(
      bestRows(await this.#index.score(example, scope), CANDIDATE_ROWS, floor),
      fall,
    );
    return toHits(
      sights,
      sights.map(({ vector }) => slope * (dot(example, vector) - even)),
    );
  }

  /** The vector of what an asset shows at `time`, if that is indexed. */
  vectorOf(assetId: number, time: number): Float32Array | undefined {
    const [track] = this.#index.tracks(new Set([assetId]));
    const row = track?.ends.findIndex((end) => end > time) ?? -1;
    return track && row >= 0 ? vectorAt(track, row) : undefined;
  }

  /** The model learnt from captions, so a lone word is also put as one. */
  async #embed(text: string, job: Job): Promise<Float32Array> {
    const embed = await this.#models.open('caption', job);
    const plain = await embed(text);
    if (termsOf(text).length > 1) return plain;
    const captioned = await embed(`a photo of a ${text}`);
    return toUnitLength(plain.map((value, n) => value + captioned[n]!));
  }
}
