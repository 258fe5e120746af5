import { HostProcess } from './host-process.ts';

/** One model's requests, as the lanes need to know them. */
export interface Work {
  /** How many requests go to a lane together, at most. */
  readonly batch: number;
  /** Whether a lane that does not have this model yet may load it, given how many have it and what else this one has. */
  maySpread(holders: number, beside: Set<Work>): boolean;
  run(host: HostProcess, inputs: unknown[]): Promise<unknown[]>;
}

interface Lane {
  host: HostProcess;
  loaded: Set<Work>;
}

type Waiting = { work: Work; input: unknown } & PromiseWithResolvers<unknown>;

/** Model processes, and the requests that wait for them, oldest first. */
export class Lanes implements Disposable {
  readonly #all: Lane[];
  /** The last to have worked is the first to be asked, so a small job starts only one. */
  readonly #idle: Lane[];
  readonly #waiting = new Set<Waiting>();

  constructor(count: number) {
    this.#all = Array.from({ length: count }, () => ({ host: new HostProcess(), loaded: new Set() }));
    this.#idle = [...this.#all];
  }

  /** Starts the lane that the next request will get. */
  wake(): void {
    this.#idle.at(-1)?.host.wake();
  }

  ask(work: Work, input: unknown): Promise<unknown> {
    const waiting = { work, input, ...Promise.withResolvers() };
    this.#waiting.add(waiting);
    this.#handOut();
    return waiting.promise;
  }

  #takes({ loaded }: Lane, work: Work): boolean {
    const holders = this.#all.filter((lane) => lane.loaded.has(work)).length;
    return holders === 0 || loaded.has(work) || work.maySpread(holders, loaded);
  }

  #handOut(): void {
    for (const lane of this.#idle.toReversed()) {
      const next = this.#waiting.values().find(({ work }) => this.#takes(lane, work));
      if (next) void this.#serve(lane, next.work);
    }
  }

  async #serve(lane: Lane, work: Work): Promise<void> {
    const alike = this.#waiting.values().filter((waiting) => waiting.work === work);
    const batch = alike.take(work.batch).toArray();
    for (const waiting of batch) this.#waiting.delete(waiting);
    this.#idle.splice(this.#idle.indexOf(lane), 1);
    lane.loaded.add(work);
    try {
      const inputs = batch.map(({ input }) => input);
      for (const [n, output] of (await work.run(lane.host, inputs)).entries()) batch[n]!.resolve(output);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.#idle.push(lane);
    this.#handOut();
  }

  [Symbol.dispose](): void {
    for (const { host } of this.#all) host[Symbol.dispose]();
  }
}
