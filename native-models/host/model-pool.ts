import { availableParallelism } from 'node:os';
import { RushesError, toFailure } from '../../main/base/errors.ts';
import type { Job } from '../../main/base/job.ts';
import { choosePlacement, rememberFailure } from '../device-choice.ts';
import { provideFiles } from '../model-files.ts';
import { type ModelName, modelNamed, Models, type Runner } from '../models.ts';
import { onCpu } from '../runtime.ts';
import { Lanes, type Work } from './lanes.ts';

/** Each lane holds its own copy of a model, so past this number the lanes get more threads instead. */
const MOST_LANES = 4;
/** One lane's batch is on the graphics card while the other's is on its way. More would only hold its memory. */
const LANES_A_DEVICE = 2;
/** Far longer than any one request takes, building a graph on a slow computer included. */
const HUNG_SECONDS = 600;

/**
 * Models that run in processes of their own. Several single-threaded lanes get more out of
 * a processor than one model on many threads, and a crash in one costs only the request that it held.
 */
export class ModelPool extends Models implements Disposable {
  /** How many cores the work may use. */
  readonly cores: number;
  /** How many processes run models. */
  readonly lanes: number;
  readonly #missing = new Map<ModelName, RushesError>();
  readonly #threads: number;
  readonly #lanes: Lanes;
  readonly #works = new Map<ModelName, Work>();
  #disposed = false;

  constructor(cores = availableParallelism(), mostLanes = MOST_LANES) {
    super();
    this.cores = cores;
    this.lanes = Math.min(cores, mostLanes);
    this.#threads = Math.floor(cores / this.lanes);
    this.#lanes = new Lanes(this.lanes);
  }

  /** Why each model that was asked for could not be had. It is not tried again unless it is reopened. */
  get missing(): ReadonlyMap<ModelName, RushesError> {
    return this.#missing;
  }

  /** Opens a model even if it could not be had before. */
  reopen<Name extends ModelName>(name: Name, job: Job): Promise<Runner<Name>> {
    this.#missing.delete(name);
    return this.open(name, job);
  }

  /** How many requests of an open model a caller must keep waiting, for no lane to be idle or half filled. */
  appetiteFor(name: ModelName): number {
    return 2 * this.lanes * this.#works.get(name)!.batch;
  }

  async #filesOf(name: ModelName, job: Job) {
    if (this.missing.has(name)) throw this.missing.get(name)!;
    return provideFiles(modelNamed(name).source, job).catch((error: unknown) => {
      if (error instanceof RushesError && error.code === 'model-unavailable') this.#missing.set(name, error);
      throw error;
    });
  }

  protected async start(name: ModelName, job: Job) {
    const model = { name, files: await this.#filesOf(name, job) };
    let placement = { ...(await choosePlacement(model, job)), threads: this.#threads };
    // It starts while the first frames or samples are decoded.
    if (!this.#disposed) this.#lanes.wake();
    const work: Work = {
      get batch() {
        return placement.batch ?? 1;
      },
      maySpread: (holders, beside) =>
        placement.batch
          ? holders < LANES_A_DEVICE
          : !(modelNamed(name).work === 'light' && this.#hasHeavy(beside)),
      run: async (host, inputs) => {
        if (this.#disposed) throw new RushesError('cancelled', 'Cancelled.');
        const { device } = placement;
        try {
          return await host.ask<unknown[]>({ action: 'run', model, placement, inputs }, HUNG_SECONDS);
        } catch (error) {
          if (device === 'cpu' || this.#disposed) throw error;
          rememberFailure(name, device, toFailure(error).message);
          placement = onCpu(this.#threads);
          return work.run(host, inputs);
        }
      },
    };
    this.#works.set(name, work);
    return (input: unknown) => this.#lanes.ask(work, input);
  }

  #hasHeavy(works: Set<Work>): boolean {
    return this.#works.entries().some(([name, work]) => works.has(work) && modelNamed(name).work === 'heavy');
  }

  /** Stops every lane at once. Requests in hand are rejected. */
  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#lanes[Symbol.dispose]();
  }
}
