import { availableParallelism } from 'node:os';
import type { Job } from '../../main/base/job.ts';
import { keepingRecent } from '../adapters/recent.ts';
import { LocalModels, type ModelName } from '../models.ts';
import { QUERY_THREADS } from '../runtime.ts';
import { ModelPool } from './model-pool.ts';

const LANES = 2;

/**
 * For a process that answers query after query. A model blocks the process that runs it, so the two that take most
 * of a search's time run in lanes: beside each other, and beside the rest of the search.
 */
export class QueryModels extends LocalModels implements Disposable {
  readonly #pool = new ModelPool(Math.min(availableParallelism(), LANES * QUERY_THREADS), LANES);

  /** A query's sentence is encoded while a lane is busy, and threads that share a core wait for each other. */
  protected override threadsFor(name: ModelName): number {
    return name === 'sentence'
      ? Math.min(QUERY_THREADS, Math.ceil(availableParallelism() / 2))
      : QUERY_THREADS;
  }

  protected override async start(name: ModelName, job: Job) {
    if (name !== 'caption' && name !== 'reranker') return super.start(name, job);
    // A lane remembers only the captions that it was given.
    const run =
      name === 'caption'
        ? keepingRecent(await this.#pool.reopen(name, job))
        : await this.#pool.reopen(name, job);
    return run as (input: unknown) => Promise<unknown>;
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }
}
