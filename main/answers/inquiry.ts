import type { Models } from '../../native-models/models.ts';
import type { Channel } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import type { Moment } from '../search/moment.ts';
import type { Searcher } from '../search/searcher.ts';
import { contentTerms } from '../search/words.ts';
import { readVideo, type Video } from './exhibits.ts';
import { Judge } from './judge.ts';

const MOST_MOMENTS = 100;

/** One question or script as it is worked on: the footage in scope, and what has been read of it. */
export class Inquiry {
  readonly library: Library;
  readonly models: Models;
  readonly job: Job;
  readonly judge: Judge;
  /** What the user should know about the result. */
  readonly notes = new Set<string>();
  readonly within?: string[];
  readonly assetIds: number[];
  readonly #searcher: Searcher;
  readonly #scope?: ReadonlySet<number>;
  readonly #videos = new Map<number, Video>();

  constructor(
    { library, models, searcher }: { library: Library; models: Models; searcher: Searcher },
    within: string[] | undefined,
    job: Job,
  ) {
    this.library = library;
    this.models = models;
    this.job = job;
    this.judge = new Judge(models, job, this.notes);
    this.within = within;
    this.#searcher = searcher;
    this.assetIds = searcher.assetsIn({ within, limit: MOST_MOMENTS });
    this.#scope = within && new Set(this.assetIds);
    const heard = new Set(library.analyses.serving('speech').map(({ assetId }) => assetId));
    if (this.assetIds.some((id) => !heard.has(id) && library.assets.get(id)?.media.audio.length))
      this.notes.add('Some of the footage is not transcribed yet, so what is said in it was not read.');
  }

  video(assetId: number): Video {
    if (!this.#videos.has(assetId)) this.#videos.set(assetId, readVideo(this.library, assetId));
    return this.#videos.get(assetId)!;
  }

  /** What one channel holds of `words`, best first, weaker results too. */
  async search(
    words: string,
    channel: Channel,
    { within = this.#scope, quick = false } = {},
  ): Promise<Moment[]> {
    const { moments, weaker, notes } = await this.#searcher.search(
      // To a search, quotation marks ask for those very words.
      words.replace(/["“”„«»]/g, ' '),
      { within, channels: [channel], quick, limit: MOST_MOMENTS },
      this.job,
    );
    for (const note of notes) if (note.includes('not searched')) this.notes.add(note);
    // A file may also be found by its name, place or date, which are evidence of nothing.
    return [...moments, ...weaker].filter(({ reasons }) => reasons.some(({ kind }) => kind === channel));
  }

  /** Where the screen shows the main words of a sentence or, at a lower score, one of its longest. */
  async searchScreen(sentence: string): Promise<Moment[]> {
    const terms = contentTerms(sentence);
    const found = terms.length > 0 ? await this.search(terms.join(' '), 'text') : [];
    for (const term of terms.length > 1 ? terms.toSorted((a, b) => b.length - a.length).slice(0, 2) : [])
      found.push(
        ...(await this.search(term, 'text')).map((moment) => ({
          ...moment,
          score: moment.score / terms.length,
        })),
      );
    return found;
  }
}
