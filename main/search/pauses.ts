/** A command line has ended by then. */
const QUIET_MILLISECONDS = 1000;

/** Does a chore that would slow searches, a step at a time, once none has run for a while. */
export class Pauses {
  readonly #running = new Set<Promise<unknown>>();
  readonly #step: () => Promise<boolean>;
  #turn?: NodeJS.Timeout;

  /** `step` says whether more is left to do. */
  constructor(step: () => Promise<boolean>) {
    this.#step = step;
  }

  /** The chore waits for this search. */
  after<Result>(search: Promise<Result>): Promise<Result> {
    const searching = search.finally(() => {
      this.#running.delete(searching);
      this.#stepAfter(QUIET_MILLISECONDS);
    });
    this.#running.add(searching);
    return searching;
  }

  /** Resolves when no search is running. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
  }

  /** It does not keep the process alive. */
  #stepAfter(milliseconds: number): void {
    clearTimeout(this.#turn);
    this.#turn = setTimeout(() => void this.#takeStep(), milliseconds).unref();
  }

  async #takeStep(): Promise<void> {
    const turn = this.#turn;
    if (this.#running.size === 0 && (await this.#step()) && this.#turn === turn) this.#stepAfter(0);
  }
}
