import { LRUCache } from 'lru-cache';
import type { Models } from '../../../native-models/models.ts';
import type { Job } from '../../base/job.ts';
import type { Library } from '../../library/library.ts';
import type { ChannelQuery, Hit } from '../hit.ts';
import { toChance } from '../odds.ts';
import { TermMatches } from '../term-matches.ts';
import type { Track, VectorIndex } from '../vector-index.ts';
import { type Discourse, discourseOf } from './discourse.ts';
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
  readonly #discourses = new LRUCache<Track, Discourse>({
    maxSize: LINES_KEPT,
    sizeCalculation: ({ lines }) => lines.length + 1,
    memoMethod: (track) =>
      discourseOf(track, this.#library.evidence.of(track.assetId, 'speech', { words: false })),
  });

  constructor(library: Library, models: Models, index: VectorIndex) {
    this.#library = library;
    this.#models = models;
    this.#index = index;
  }

  async find({ text, named, scope, quick, every }: ChannelQuery, job: Job): Promise<Hit[]> {
    const tracks = this.#index.tracks(scope);
    if (tracks.length === 0) return [];
    const question = readQuestion(text);
    const [query] = await (await this.#models.open('sentence', job))([question.subject]);
    const matches = new TermMatches(this.#library, question.terms, tracks);
    const recordings = likeliestTracks(await this.#index.score(query!, scope), matches, quick).map(
      ({ track, scores }): Recording => {
        const discourse = this.#discourses.memo(track);
        const speakers = namedSpeakers(text, discourse.lines);
        return { discourse, cosines: scores, named: speakers, candidates: [], answers: new Map() };
      },
    );
    const candidates = shortlist(recordings, matches);
    for (const candidate of candidates) {
      allowForLanguage(candidate);
      candidate.recording.candidates.push(candidate);
    }
    if (!quick) await rerank(question.subject, candidates, this.#models, job);

    const lines = tracks.reduce((total, { ids }) => total + ids.length, 0);
    const prior =
      ODDS.base +
      ODDS.unasked * Number(!named && !question.isAsked && question.subject === text) +
      ODDS.logLines * Math.max(0, Math.log(lines / LINES_OF_ONE_RECORDING));
    const oddsOf = ({ logit, meaning, wording, recording }: Candidate) =>
      prior +
      ODDS.logit * logit +
      ODDS.meaning * meaning +
      ODDS.wording * wording +
      ODDS.namedSpeaker * Number(recording.named.length > 0);
    const hopeful = recordings.filter((recording) => bestOf(recording.candidates, oddsOf) > HOPELESS);
    if (!quick && question.isAsked && hopeful.length > 0)
      await findAnswers(text, candidates, this.#models, job);

    const passages = hopeful.flatMap((recording) => passagesIn(recording, question, matches));
    const [best, bestRank] = [bestOf(candidates, oddsOf), Math.max(...passages.map(rankOf))];
    const margin = every ? MARGIN.every : tracks.length > 1 ? MARGIN.library : MARGIN.oneFile;
    return passages.map((passage) => {
      const under = bestRank - rankOf(passage);
      const own = bestOf(passage.candidates, oddsOf);
      const odds = (under > margin ? Math.min(best, margin + OUTDONE) : best) - under;
      return toHit(passage, own < 0 ? Math.min(own, odds) : odds);
    });
  }
}
