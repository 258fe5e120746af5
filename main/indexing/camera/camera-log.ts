import type { Evidence } from '../../base/evidence.ts';
import { LOST_TRACK } from '../../base/shots.ts';
import { movesOf, type Step } from './moves.ts';

/** Turns what happens between frames into rows: the moves of each stretch that was followed, and its edges. */
export class CameraLog {
  readonly #rows: Evidence[] = [];
  #steps: Step[] = [];
  #opened: number;
  #isEdgeDue = false;

  constructor(start: number) {
    this.#opened = start;
  }

  follow(step: Step): void {
    if (this.#isEdgeDue) this.#addEdge();
    this.#steps.push(step);
  }

  /** The picture could not be followed across `time`. Of many such in a row, only the first and last are edges. */
  lose(time: number): void {
    const wasFollowing = this.#steps.length > 0;
    this.#close(time);
    if (wasFollowing) this.#addEdge();
    else this.#isEdgeDue = true;
  }

  evidence(end: number): Evidence[] {
    this.#close(end);
    return this.#rows;
  }

  #addEdge(): void {
    this.#rows.push({ start: this.#opened, end: this.#opened, text: LOST_TRACK });
    this.#isEdgeDue = false;
  }

  #close(end: number): void {
    const moves = movesOf(this.#steps).map(({ move, ...range }) => ({ ...range, text: move }));
    if (moves[0]) [moves[0].start, moves.at(-1)!.end] = [this.#opened, end];
    this.#rows.push(...moves);
    [this.#steps, this.#opened] = [[], end];
  }
}
