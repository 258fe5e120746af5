import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { RushesError, toFailure } from '../../main/base/errors.ts';
import type { Job } from '../../main/base/job.ts';
import { choosePlacement, rememberFailure } from '../device-choice.ts';
import { provideFiles } from '../model-files.ts';
import { type ModelName, modelNamed, Models } from '../models.ts';
import { onCpu } from '../runtime.ts';
import { HostProcess } from './host-process.ts';

/** Each lane holds its own copy of a model, so past this number the lanes get more threads instead. */
const MOST_LANES = 4;
/** Far longer than any one request takes, building a graph on a slow computer included. */
const HUNG_SECONDS = 600;

/**
 * Models that run in processes of their own, for indexing. Several single-threaded lanes get more out of
 * a processor than one model on many threads, and a crash in one costs only the request that it held.
 */
export class ModelPool extends Models implements Disposable {
  /** How many requests run at once. A caller that keeps twice as many waiting leaves no lane idle. */
  readonly lanes: number;
  /** Why each model that was asked for could not be had. This pool does not try them again. */
  readonly missing = new Map<ModelName, RushesError>();
  readonly #threads: number;
  readonly #hosts: HostProcess[];
  readonly #idle: HostProcess[];
  readonly #limit: LimitFunction;
  #disposed = false;

  constructor(cores = availableParallelism()) {
    super();
    this.lanes = Math.min(cores, MOST_LANES);
    this.#threads = Math.floor(cores / this.lanes);
    this.#hosts = Array.from({ length: this.lanes }, () => new HostProcess());
    this.#idle = [...this.#hosts];
    this.#limit = pLimit(this.lanes);
  }

  async #filesOf(name: ModelName, job: Job) {
    if (this.missing.has(name)) throw this.missing.get(name)!;
    return provideFiles(modelNamed(name).source, job).catch((error: unknown) => {
      if (error instanceof RushesError && error.code === 'model-unavailable') this.missing.set(name, error);
      throw error;
    });
  }

  protected async start(name: ModelName, job: Job) {
    const model = { name, files: await this.#filesOf(name, job) };
    let placement = { ...(await choosePlacement(model, job)), threads: this.#threads };
    // It starts while the first frames or samples are decoded.
    if (!this.#disposed) this.#idle.at(-1)?.wake();
    const run = async (host: HostProcess, input: unknown): Promise<unknown> => {
      if (this.#disposed) throw new RushesError('cancelled', 'Cancelled.');
      const { device } = placement;
      try {
        return await host.ask({ action: 'run', model, placement, input }, HUNG_SECONDS);
      } catch (error) {
        if (device === 'cpu' || this.#disposed) throw error;
        rememberFailure(name, device, toFailure(error).message);
        placement = onCpu(this.#threads);
        return run(host, input);
      }
    };
    return (input: unknown) =>
      this.#limit(() => {
        const host = this.#idle.pop()!;
        return run(host, input).finally(() => this.#idle.push(host));
      });
  }

  /** Stops every lane at once. Requests in hand are rejected. */
  [Symbol.dispose](): void {
    this.#disposed = true;
    for (const host of this.#hosts) host[Symbol.dispose]();
  }
}
