/** Values that arrive by callback, taken in order. After `end`, taking from an empty queue gives undefined. */
export class Arrivals<Value> {
  readonly #values: Value[] = [];
  #ended = false;
  #wake = () => {};

  push(value: Value): void {
    this.#values.push(value);
    this.#wake();
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  async take(): Promise<Value | undefined> {
    if (this.#values.length === 0 && !this.#ended)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#values.shift();
  }
}
