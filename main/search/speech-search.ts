import type { Models } from '../../native-models/models.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { isMatch, weakened } from './findings.ts';
import { type ChannelQuery, type ChannelSearch, type Hit, type Scope, WEAKEST_SCORE } from './hit.ts';
import { PassageSearch } from './passages/passage-search.ts';
import { findPhrase, findWording, KEYWORD_TERMS } from './said-words.ts';
import type { VectorIndex } from './vectors/vector-index.ts';
import { contentTerms, isQuestion } from './words.ts';

const worthShowing = ({ score }: Hit) => score >= WEAKEST_SCORE;

/** Speech by its words and by its meaning. */
export class SpeechSearch implements ChannelSearch {
  readonly #library: Library;
  readonly #index: VectorIndex;
  readonly #passages: PassageSearch;

  constructor(library: Library, models: Models, index: VectorIndex) {
    this.#library = library;
    this.#index = index;
    this.#passages = new PassageSearch(library, models, this.#index);
  }

  /** Where these very words, or nearly, are said. */
  findWords(text: string, scope: Scope, quick?: boolean): Hit[] {
    // A statement in the words of a question is not that question remembered, but the start of its answer.
    const onlyEchoes = (hit: Hit) => /[?？]\s*$/.test(text) && !/[?？]/.test(hit.text!);
    return findWording(this.#library, this.#index.select(scope), text, quick)
      .map((hit) => (onlyEchoes(hit) ? weakened({ ...hit, verbatim: undefined }) : hit))
      .filter(worthShowing);
  }

  async find(query: ChannelQuery, job: Job): Promise<Hit[]> {
    const { text, exact, scope, quick } = query;
    if (exact) return findPhrase(this.#library, this.#index.select(scope), text, quick);
    const said = this.findWords(text, scope, quick);
    if (said.some(({ verbatim }) => verbatim)) return said;
    const passages = (await this.#passages.find(query, job)).filter(worthShowing);
    // Where one word or a whole line is said, that is the answer, and the talk around it only comes near.
    const isSubject =
      contentTerms(text).length > 1 && (termsOf(text).length <= KEYWORD_TERMS || isQuestion(text));
    const saying = new Set(isSubject ? [] : said.filter(isMatch).map(({ assetId }) => assetId));
    return [...said, ...passages.map((hit) => (saying.has(hit.assetId) ? weakened(hit) : hit))];
  }
}
