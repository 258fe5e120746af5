import { DETECTOR_STRIDE, type GreyImage, type Reading } from '../../../native-models/adapters/text.ts';
import type { Runner } from '../../../native-models/models.ts';
import { termsOf } from '../../library/terms.ts';
import { Attention, CONTEXT } from './attention.ts';
import {
  boundsOf,
  type Box,
  common,
  grown,
  isOnLine,
  isPartOf,
  joinOverlapping,
  lettersIn,
  type LineBox,
  shareIn,
} from './boxes.ts';
import { linesInMap } from './detected-lines.ts';
import { isLabel, placeOfValue } from './layout.ts';
import { type Line, lookOf, placeOf } from './line-tracking.ts';
import { crop, imageOfLine, levelFor, type Pyramid, wholeOf } from './pyramid.ts';
import { textLikeWindows } from './text-bands.ts';

export interface TextModels {
  detect: Runner<'text-detector'>;
  recognise: Runner<'text-recogniser'>;
}

/** In a box lower than this, lines run together. The place is looked at again in the next, larger level. */
const LOWEST_BOX = 20;
const TALLEST_BOX = 2 * LOWEST_BOX + 4;
/** A lower box is more often a speck than a line. */
const LOWEST_HINT = 11;
/** A line that runs out of its region is looked at again in one this much wider, and so on. */
const WIDENINGS = [96, 384, 1536];
/** A screen with more new one-word lines than this is a menu, and no slate. */
const MOST_LABELS = 12;
const SURE_OF_WORDS = 0.8;
/** Windows, wheels and railings read as a letter or two. */
const SURE_OF_SCRAP = 0.95;

function isText({ text, confidence }: Reading): boolean {
  const letters = termsOf(text).join('');
  if (letters.length > 2 || /^\d+$/.test(text)) return confidence >= SURE_OF_WORDS;
  return letters.length === 2 && confidence >= SURE_OF_SCRAP;
}

/** The least region around `box` that the detector takes, kept inside the image where it fits. */
function detectorRegion(box: Box, image: GreyImage): Box {
  const span = (from: number, to: number, limit: number) => {
    const length = DETECTOR_STRIDE * Math.ceil((to - from) / DETECTOR_STRIDE);
    const start = Math.max(0, Math.min(limit - length, (from + to - length) >> 1));
    return [start, start + length] as const;
  };
  const inside = common(box, wholeOf(image));
  const [left, right] = span(inside.left, inside.right, image.width);
  const [top, bottom] = span(inside.top, inside.bottom, image.height);
  return { left, top, right, bottom };
}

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
    let hints: LineBox[] = [];
    for (let level = pyramid.length - 1; level >= 0; level--) {
      hints.push(
        ...lost
          .map(({ box }) => box)
          .filter(({ height }) => levelFor(pyramid, height, TALLEST_BOX) === level),
      );
      const windows = [
        ...textLikeWindows(pyramid[level]!),
        ...hints.map((box) => ({ ...boundsOf(lettersIn(box), level), score: Infinity })),
      ];
      const scale = 2 ** level;
      const known = this.#linesUpTo(1.5 * TALLEST_BOX * scale);
      const isUnread = ({ left, top, right, bottom }: Box) =>
        !known.some(({ box }) =>
          isOnLine(box, (scale * (left + right)) / 2, (scale * (top + bottom)) / 2, 8 * scale),
        );
      const found = await this.#detect(pyramid, level, this.#attention.choose(level, windows, isUnread));
      const isClear = ({ height }: LineBox) => level === 0 || height >= LOWEST_BOX * scale;
      await this.#recognise(pyramid, found.filter(isClear));
      hints = found.filter((box) => !isClear(box));
    }
    const isNew = (line: Line) => !followed.includes(line) && !lost.some(({ text }) => text === line.text);
    await this.#readValues(pyramid, this.#lines.filter(isLabel).filter(isNew));
    return this.#lines;
  }

  /** One digit has too few strokes for the cheap test, so on a slate it is looked for beside each new label. */
  async #readValues(pyramid: Pyramid, labels: Line[]): Promise<void> {
    if (labels.length > MOST_LABELS) return;
    for (const [level, group] of Map.groupBy(labels, ({ box }) =>
      levelFor(pyramid, box.height, LOWEST_BOX),
    )) {
      const parts = group.map(({ box }) => boundsOf(placeOfValue(box), level));
      await this.#recognise(pyramid, await this.#detect(pyramid, level, parts));
    }
  }

  /** A far taller line's box may take in small text beside it, which is then still to be read. */
  #linesUpTo(height: number): Line[] {
    return this.#lines.filter(({ box }) => box.height <= height);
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

  /** The whole, unread lines that are in these parts of one level or run into them. */
  async #detect(pyramid: Pyramid, level: number, parts: Box[]): Promise<LineBox[]> {
    const image = pyramid[level]!;
    const found: LineBox[] = [];
    for (let round = 0; parts.length > 0; round++) {
      const regions = joinOverlapping(parts).map((part) => detectorRegion(part, image));
      const maps = await Promise.all(regions.map((region) => this.#models.detect(crop(image, region))));
      const widening = WIDENINGS[round];
      parts = [];
      for (const [n, region] of regions.entries()) {
        for (const box of linesInMap(maps[n]!, region, level)) {
          const isTooLow = level > 0 && box.height < LOWEST_HINT * 2 ** level;
          if (
            isTooLow ||
            box.height > 2 * box.width ||
            this.#linesUpTo(2 * box.height).some((line) => isPartOf(box, line.box))
          )
            continue;
          const bounds = common(boundsOf(box, level), wholeOf(image));
          const reach = common(grown(bounds, 4, -1), wholeOf(image));
          if (widening && shareIn(reach, region) < 1) {
            const isCutAtSide = reach.left < region.left || reach.right > region.right;
            parts.push(grown(bounds, isCutAtSide ? widening : CONTEXT.x, CONTEXT.y / 2));
          } else if (!found.some((other) => isOnLine(other, box.x, box.y))) {
            found.push(box);
          }
        }
      }
    }
    return found;
  }

  async #recognise(pyramid: Pyramid, boxes: LineBox[]): Promise<void> {
    const images = boxes.map((box) => imageOfLine(pyramid, box));
    for (const image of images) this.#attention.spendOnReading(image);
    const readings = await Promise.all(images.map((image) => this.#models.recognise(image)));
    const read = boxes.flatMap((box, n) =>
      isText(readings[n]!) ? [{ ...readings[n]!, box, look: lookOf(pyramid, box, readings[n]!.text) }] : [],
    );
    // A line that has grown, as when it is typed, replaces its shorter self.
    const isReplaced = ({ box }: Line) =>
      read.some((line) => line.box.height < 1.5 * box.height && isPartOf(box, line.box));
    this.#lines = [...this.#lines.filter((line) => !isReplaced(line)), ...read];
  }
}
