import type { Models } from '../../native-models/models.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { type ChannelQuery, type ChannelSearch, type Hit, type Scope, WEAKEST_SCORE } from './hit.ts';
import { findPhrase, findWording } from './said-words.ts';
import { VectorIndex } from './vector-index.ts';

export class SpeechSearch implements ChannelSearch {
  readonly #library: Library;
  readonly #index: VectorIndex;

  constructor(library: Library, _models: Models) {
    this.#library = library;
    this.#index = new VectorIndex(library, 'speech');
  }

  /** Where these very words, or nearly, are said. */
  findWords(text: string, scope: Scope): Hit[] {
    return findWording(this.#library, this.#index.tracks(scope), text).filter(
      ({ score }) => score >= WEAKEST_SCORE,
    );
  }

  async find({ text, exact, scope }: ChannelQuery, _job: Job): Promise<Hit[]> {
    if (exact) return findPhrase(this.#library, this.#index.tracks(scope), text);
    return this.findWords(text, scope);
  }
}
