import { Attention, CLEAR_SCORE } from './attention.ts';
import { boundsOf, type Box, isOnLine, isPartOf, lettersIn, type LineBox } from './boxes.ts';
import { isLabel, placeOfValue } from './layout.ts';
import { LineFinder, type TextModels } from './line-finder.ts';
import { type Line, placeOf } from './line-tracking.ts';
import { levelFor, type Pyramid } from './pyramid.ts';
import { textLikeWindows, type Window } from './text-bands.ts';

/** In a box lower than this, lines run together. The place is looked at again in the next, larger level. */
const LOWEST_BOX = 20;
const TALLEST_BOX = 2 * LOWEST_BOX + 4;
/** So many one-word lines together may be a slate. More are a menu. */
const SLATE_LABELS = { least: 2, most: 12 };

/** The detector's false finds are mostly stubby. */
const isWordShaped = ({ width, height }: LineBox) => width > 2.5 * height;

const windowOn = (box: LineBox, level: number, score: number): Window => ({
  ...boundsOf(lettersIn(box), level),
  score,
});

/** Reads a run of frames. The models see only the parts of each that look like text and are new. */
export class ScreenReader {
  readonly #models: TextModels;
  readonly #attention = new Attention();
  #lines: Line[] = [];

  constructor(models: TextModels) {
    this.#models = models;
  }

  /** The lines in the next frame. */
  async read(pyramid: Pyramid): Promise<Line[]> {
    this.#attention.nextFrame(pyramid);
    const lost = this.#lines.filter((line) => !this.#follow(line, pyramid));
    const followed = (this.#lines = this.#lines.filter((line) => !lost.includes(line)));
    // Large text first: once it is read, its strokes are not taken for small text.
    let unclear: LineBox[] = [];
    for (let level = pyramid.length - 1; level >= 0; level--) {
      const lostHere = lost.filter(({ box }) => levelFor(pyramid, box.height, TALLEST_BOX) === level);
      unclear = await this.#readLevel(pyramid, level, [
        ...textLikeWindows(pyramid[level]!),
        ...unclear.map((box) => windowOn(box, level, isWordShaped(box) ? Infinity : CLEAR_SCORE)),
        ...lostHere.map(({ box }) => windowOn(box, level, Infinity)),
      ]);
    }
    const isNew = (line: Line) => !lost.some(({ text }) => text === line.text);
    const labels = this.#lines.filter((line) => isLabel(line) && !followed.includes(line));
    await this.#readValues(pyramid, labels.length >= SLATE_LABELS.least ? labels : labels.filter(isNew));
    return this.#lines;
  }

  #follow({ look, box }: Line, pyramid: Pyramid): boolean {
    const place = placeOf(look, pyramid);
    if (place === look.place) return true;
    this.#attention.forget(box);
    if (!place) return false;
    box.x += (place.left - look.place.left) * 2 ** look.level;
    box.y += (place.top - look.place.top) * 2 ** look.level;
    look.place = place;
    return true;
  }

  /** Returns the boxes that are too low to be read from this level. */
  async #readLevel(pyramid: Pyramid, level: number, windows: Window[]): Promise<LineBox[]> {
    const scale = 2 ** level;
    const known = this.#boxesUpTo(1.5 * TALLEST_BOX * scale);
    const isUnread = ({ left, top, right, bottom }: Box) =>
      !known.some((box) =>
        isOnLine(box, (scale * (left + right)) / 2, (scale * (top + bottom)) / 2, 8 * scale),
      );
    const finder = new LineFinder(this.#models, pyramid);
    const boxes = await finder.detect(level, this.#attention.choose(level, windows, isUnread), this.#isRead);
    const isClear = ({ height }: LineBox) => level === 0 || height >= LOWEST_BOX * scale;
    const read = await finder.read(boxes.filter(isClear));
    this.#add(read);
    const unclear = boxes.filter((box) => !isClear(box));
    this.#attention.spend(finder.work, read.length + unclear.filter(isWordShaped).length / 4);
    return unclear;
  }

  /** One digit has too few strokes for the cheap test, so on a slate it is looked for beside each new label. */
  async #readValues(pyramid: Pyramid, labels: Line[]): Promise<void> {
    if (labels.length > SLATE_LABELS.most) return;
    const finder = new LineFinder(this.#models, pyramid);
    const byLevel = Map.groupBy(labels, ({ box }) => levelFor(pyramid, box.height, LOWEST_BOX));
    for (const [level, group] of byLevel) {
      const parts = group.map(({ box }) => boundsOf(placeOfValue(box), level));
      this.#add(await finder.read(await finder.detect(level, parts, this.#isRead)));
    }
  }

  /** A far taller line's box may take in small text beside it, which is then still to be read. */
  #boxesUpTo(height: number): LineBox[] {
    return this.#lines.map(({ box }) => box).filter((box) => box.height <= height);
  }

  readonly #isRead = (box: LineBox): boolean =>
    this.#boxesUpTo(2 * box.height).some((known) => isPartOf(box, known));

  /** A line that has grown, as when it is typed, replaces its shorter self. */
  #add(read: Line[]): void {
    const isReplaced = ({ box }: Line) =>
      read.some((line) => line.box.height < 1.5 * box.height && isPartOf(box, line.box));
    this.#lines = [...this.#lines.filter((line) => !isReplaced(line)), ...read];
  }
}
