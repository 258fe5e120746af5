import { LRUCache } from 'lru-cache';
import type { Models } from '../../../native-models/models.ts';
import type { Job } from '../../base/job.ts';
import type { Library } from '../../library/library.ts';
import type { ChannelQuery, Hit } from '../hit.ts';
import { toChance } from '../odds.ts';
import { TermMatches } from '../term-matches.ts';
import type { Track } from '../vectors/slab.ts';
import type { VectorIndex } from '../vectors/vector-index.ts';
import { type Discourse, discourseOf, withoutTurns } from './discourse.ts';
import { namedSpeakers } from './named-speakers.ts';
import { type Passage, passagesIn } from './passages.ts';
import { readQuestion } from './question.ts';
import { allowForLanguage, findAnswers, rerank } from './reading.ts';
import { type Candidate, likeliestTracks, type Recording, shortlist } from './recordings.ts';

/** Log odds that a window answers the query. */
const ODDS = {
  base: 0.6,
  logit: 0.5,
  meaning: 8,
  wording: 4,
  namedSpeaker: 2,
  /** The query may as well describe a picture, so a loose likeness in speech is not enough. */
  unasked: -5,
  /** Among more lines than one recording has, chance likenesses get stronger. */
  logLines: -0.5,
};
const LINES_OF_ONE_RECORDING = 1000;
/** A recording with no window above this has nothing to show, even as a weaker result. */
const HOPELESS = -3;
/** How far under the best a passage may rank and still match. Asked of one file, only a near tie does. */
const MARGIN = { library: 3, oneFile: 0.1, every: 4.5 };
/** Log odds of a passage that just misses the margin. */
const OUTDONE = -0.7;
/** About 70 hours of talk. */
const LINES_KEPT = 50_000;

const bestOf = (candidates: Candidate[], by: (candidate: Candidate) => number) =>
  Math.max(...candidates.map(by));

/** Orders passages, as log odds against each other. Whether any answers is better told by more than the reranker. */
const rankOf = ({ candidates, chance }: Passage) =>
  bestOf(candidates, ({ logit, meaning }) => 0.55 * logit + 0.5 * meaning) + 0.5 * Math.log(chance + 0.01);

function toHit({ start, end, recording, key }: Passage, odds: number): Hit {
  const fromKey = recording.discourse.lines
    .slice(key.index, key.index + 3)
    .filter((line) => line.start < end);
  return {
    assetId: recording.discourse.assetId,
    channel: 'speech',
    start,
    end,
    text: fromKey.map(({ text }) => text).join(' '),
    key: { start: key.start, end: key.end, text: key.text },
    score: toChance(odds),
  };
}

/** Finds the passages of speech that are about a subject or answer a question. */
export class PassageSearch {
  readonly #library: Library;
  readonly #models: Models;
  readonly #index: VectorIndex;
  readonly #discourses = new LRUCache<Track, Discourse & { edits?: number }>({
    maxSize: LINES_KEPT,
    sizeCalculation: ({ lines }) => lines.length + 1,
  });

  constructor(library: Library, models: Models, index: VectorIndex) {
    this.#library = library;
    this.#models = models;
    this.#index = index;
  }

  /** A track stays the same when its speakers are named, but its lines do not. */
  #discourseOf(track: Track): Discourse {
    const { analyses, evidence } = this.#library;
    const edits = analyses.servingFor(track.assetId, 'speech')?.edits;
    let discourse = this.#discourses.get(track);
    if (!discourse || discourse.edits !== edits) {
      discourse = { ...discourseOf(track, evidence.of(track.assetId, 'speech', { words: false })), edits };
      this.#discourses.set(track, discourse);
    }
    return discourse;
  }

  async find({ text, named, scope, quick, every }: ChannelQuery, job: Job): Promise<Hit[]> {
    const selection = this.#index.select(scope);
    if (selection.rows === 0) return [];
    const question = readQuestion(text);
    const [query] = await (await this.#models.open('sentence', job))([question.subject]);
    using matches = new TermMatches(this.#library, question.terms, selection);
    using scores = await this.#index.score(selection, query!);
    const recordings = likeliestTracks(selection, scores, matches, quick).map(
      ({ track, cosines }): Recording => {
        const discourse = this.#discourseOf(track);
        return {
          discourse: quick ? withoutTurns(discourse) : discourse,
          cosines,
          named: namedSpeakers(text, discourse.lines),
          candidates: [],
          answers: new Map(),
        };
      },
    );
    const candidates = shortlist(recordings, matches);
    for (const candidate of candidates) {
      allowForLanguage(candidate);
      candidate.recording.candidates.push(candidate);
    }
    if (!quick) await rerank(question.subject, candidates, this.#models, job);

    const prior =
      ODDS.base +
      ODDS.unasked * Number(!named && !question.isAsked && question.subject === text) +
      ODDS.logLines * Math.max(0, Math.log(selection.rows / LINES_OF_ONE_RECORDING));
    const oddsOf = ({ logit, meaning, wording, recording }: Candidate) =>
      prior +
      ODDS.logit * logit +
      ODDS.meaning * meaning +
      ODDS.wording * wording +
      ODDS.namedSpeaker * Number(recording.named.length > 0);
    const hopeful = recordings.filter((recording) => bestOf(recording.candidates, oddsOf) > HOPELESS);
    if (!quick && question.isAsked && hopeful.length > 0)
      await findAnswers(text, candidates, this.#models, job);

    const passages = hopeful.flatMap((recording) => passagesIn(recording, question, matches, quick));
    const [best, bestRank] = [bestOf(candidates, oddsOf), Math.max(...passages.map(rankOf))];
    const margin = every ? MARGIN.every : selection.trackCount > 1 ? MARGIN.library : MARGIN.oneFile;
    return passages.map((passage) => {
      const under = bestRank - rankOf(passage);
      const own = bestOf(passage.candidates, oddsOf);
      const odds = (under > margin ? Math.min(best, margin + OUTDONE) : best) - under;
      return toHit(passage, own < 0 ? Math.min(own, odds) : odds);
    });
  }
}
