import type { Library } from '../library/library.ts';

const BATCH_MILLISECONDS = 100;

/** Gathers writes that come quickly into one transaction, since a commit takes longer than recognising a file. */
export class WriteBatch implements Disposable {
  readonly #library: Library;
  readonly #writes: (() => void)[] = [];
  #committedAt = -Infinity;

  constructor(library: Library) {
    this.#library = library;
  }

  add(write: () => void): void {
    this.#writes.push(write);
    if (performance.now() - this.#committedAt >= BATCH_MILLISECONDS) this.commit();
  }

  commit(): void {
    const writes = this.#writes.splice(0);
    if (writes.length > 0) this.#library.atomically(() => writes.forEach((write) => write()));
    this.#committedAt = performance.now();
  }

  /** Work that was cancelled keeps what it had found. */
  [Symbol.dispose](): void {
    this.commit();
  }
}
