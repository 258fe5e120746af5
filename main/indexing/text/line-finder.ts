import { DETECTOR_STRIDE, type GreyImage, type Reading } from '../../../native-models/adapters/text.ts';
import type { Runner } from '../../../native-models/models.ts';
import { termsOf } from '../../library/terms.ts';
import { CONTEXT } from './attention.ts';
import {
  areaOf,
  boundsOf,
  type Box,
  common,
  grown,
  isOnLine,
  joinOverlapping,
  type LineBox,
  shareIn,
} from './boxes.ts';
import { linesInMap } from './detected-lines.ts';
import { type Line, lookOf } from './line-tracking.ts';
import { crop, imageOfLine, type Pyramid, wholeOf } from './pyramid.ts';

export interface TextModels {
  detect: Runner<'text-detector'>;
  recognise: Runner<'text-recogniser'>;
}

/** In a halved picture, a lower box is more often a speck than a line. */
const LOWEST_BOX = 11;
/** A line that runs out of its region is looked at again in one this much wider, and so on. */
const WIDENINGS = [96, 384, 1536];
const SURE_OF_WORDS = 0.8;
/** Windows, wheels and railings read as a letter or two. */
const SURE_OF_SCRAP = 0.95;
/** A pixel costs the recogniser this many times what it costs the detector. */
const READING_COST = 3.5;

function isText({ text, confidence }: Reading): boolean {
  const letters = termsOf(text).join('');
  if (letters.length > 2 || /^\d+$/.test(text)) return confidence >= SURE_OF_WORDS;
  return letters.length === 2 && confidence >= SURE_OF_SCRAP;
}

const mayBeLine = ({ width, height }: LineBox, level: number) =>
  height <= 2 * width && (level === 0 || height >= LOWEST_BOX * 2 ** level);

/** The least region around `box` that the detector takes, kept inside the image where it fits. */
function detectorRegion(box: Box, image: GreyImage): Box {
  const span = (from: number, to: number, limit: number) => {
    const length = DETECTOR_STRIDE * Math.max(1, Math.ceil((to - from) / DETECTOR_STRIDE));
    const start = Math.max(0, Math.min(limit - length, (from + to - length) >> 1));
    return [start, start + length] as const;
  };
  const inside = common(box, wholeOf(image));
  const [left, right] = span(inside.left, inside.right, image.width);
  const [top, bottom] = span(inside.top, inside.bottom, image.height);
  return { left, top, right, bottom };
}

/** Runs the two models on parts of one frame. */
export class LineFinder {
  readonly #models: TextModels;
  readonly #pyramid: Pyramid;
  /** What it has cost so far, in pixels shown to the detector. */
  work = 0;

  constructor(models: TextModels, pyramid: Pyramid) {
    this.#models = models;
    this.#pyramid = pyramid;
  }

  /** The whole lines that are in these parts of one level or run into them. */
  async detect(level: number, parts: Box[], isRead: (box: LineBox) => boolean): Promise<LineBox[]> {
    const image = this.#pyramid[level]!;
    const found: LineBox[] = [];
    for (let round = 0; parts.length > 0; round++) {
      const regions = joinOverlapping(parts).map((part) => detectorRegion(part, image));
      const maps = await Promise.all(regions.map((region) => this.#models.detect(crop(image, region))));
      const widening = WIDENINGS[round];
      parts = [];
      for (const [n, region] of regions.entries()) {
        this.work += areaOf(region);
        for (const box of linesInMap(maps[n]!, region, level)) {
          if (!mayBeLine(box, level) || isRead(box)) continue;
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

  /** Those of the boxes that hold legible text. */
  async read(boxes: LineBox[]): Promise<Line[]> {
    const lines = boxes.map(async (box) => {
      const image = imageOfLine(this.#pyramid, box);
      this.work += READING_COST * image.pixels.length;
      const reading = await this.#models.recognise(image);
      return isText(reading) ? [{ ...reading, box, look: lookOf(this.#pyramid, box, reading.text) }] : [];
    });
    return (await Promise.all(lines)).flat();
  }
}
