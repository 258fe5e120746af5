import type { GreyImage, Reading } from '../../../native-models/adapters/text.ts';
import { cosine } from '../../../native-models/vectors.ts';
import { boundsOf, type Box, common, type LineBox } from './boxes.ts';
import { crop, levelFor, type Pyramid, wholeOf } from './pyramid.ts';

// Following a line only saves reading it again, so in any doubt the line counts as lost.

const PATCH_HEIGHT = 28;
/** How far a line is looked for, in its patch's pixels. Straight up and down, as a page scrolls, there is no limit. */
const DRIFT = 32;
const PROBES = 24;
/** How much the edges of any letter-sized part may differ, as a share of their strength. A 3 is much like an 8. */
const TOLERATED_CHANGE = { words: 0.3, numbers: 0.12 };
/** Edges weaker than this share of the line's strongest are taken to be its background. */
const BACKGROUND_SHARE = 0.25;

/** How a line looked when it was read. */
export interface Look {
  level: number;
  patch: GreyImage;
  tolerance: number;
  /** The sharpest step from one pixel to the next in each part of the patch. */
  probes: { x: number; y: number; step: number }[];
  /** Where the patch was last seen. */
  place: Box;
}

/** A line on screen. It is the same object for as long as it is followed from frame to frame. */
export interface Line extends Reading {
  box: LineBox;
  look: Look;
}

export function lookOf(pyramid: Pyramid, line: LineBox, text: string): Look {
  const level = levelFor(pyramid, line.height, PATCH_HEIGHT);
  const place = common(boundsOf(line, level), wholeOf(pyramid[level]!));
  const patch = crop(pyramid[level]!, place);
  const probes = Array.from({ length: PROBES }, () => ({ x: 0, y: 0, step: 0 }));
  for (let y = 0; y < patch.height; y++) {
    for (let x = 0, at = y * patch.width; x < patch.width - 2; x++, at++) {
      const step = patch.pixels[at + 2]! - patch.pixels[at]!;
      const part = Math.floor((x * PROBES) / patch.width);
      if (Math.abs(step) > Math.abs(probes[part]!.step)) probes[part] = { x, y, step };
    }
  }
  const tolerance = TOLERATED_CHANGE[/\d/.test(text) ? 'numbers' : 'words'];
  return {
    level,
    patch,
    tolerance,
    probes: probes.sort((a, b) => Math.abs(b.step) - Math.abs(a.step)),
    place,
  };
}

const edge = (step: number, floor: number) =>
  step > floor ? step - floor : step < -floor ? step + floor : 0;

/** Whether every letter has the same edges with the patch laid at this place. */
function isSameAt({ patch, probes, tolerance }: Look, image: GreyImage, { left, top }: Box): boolean {
  const floor = Math.round(BACKGROUND_SHARE * Math.abs(probes[0]!.step));
  const letter = Math.max(4, patch.height >> 1);
  for (let from = 0; from < patch.width - 2; from += letter) {
    let change = 0;
    let strength = floor * letter * 2;
    for (let y = 0; y < patch.height - 2; y++) {
      for (let x = from; x < Math.min(from + letter, patch.width - 2); x++) {
        const a = y * patch.width + x;
        const b = (top + y) * image.width + left + x;
        const wasAcross = edge(patch.pixels[a + 2]! - patch.pixels[a]!, floor);
        const isAcross = edge(image.pixels[b + 2]! - image.pixels[b]!, floor);
        const wasDown = edge(patch.pixels[a + 2 * patch.width]! - patch.pixels[a]!, floor);
        const isDown = edge(image.pixels[b + 2 * image.width]! - image.pixels[b]!, floor);
        change += Math.abs(wasAcross - isAcross) + Math.abs(wasDown - isDown);
        strength += Math.abs(wasAcross) + Math.abs(isAcross) + Math.abs(wasDown) + Math.abs(isDown);
      }
    }
    if (change > tolerance * strength) return false;
  }
  return true;
}

/** Where the patch's sharpest steps fit best or, if they fit nowhere, where it was. */
function likeliestPlace({ patch, probes, place }: Look, image: GreyImage): Box {
  let best = { left: place.left, top: place.top };
  let leastError = probes.reduce((sum, { step }) => sum + Math.abs(step), 0) / 3;
  for (let top = 0; top + patch.height <= image.height; top++) {
    const reach = Math.abs(top - place.top) <= DRIFT ? DRIFT : 0;
    const last = Math.min(place.left + reach, image.width - patch.width);
    for (let left = Math.max(0, place.left - reach); left <= last; left++) {
      let error = 0;
      for (let n = 0; n < PROBES && error < leastError; n++) {
        const { x, y, step } = probes[n]!;
        const at = (top + y) * image.width + left + x;
        error += Math.abs(image.pixels[at + 2]! - image.pixels[at]! - step);
      }
      if (error < leastError) [best, leastError] = [{ left, top }, error];
    }
  }
  return { ...best, right: best.left + patch.width, bottom: best.top + patch.height };
}

/** Where the patch is in a later frame, if it is there unchanged. */
export function placeOf(look: Look, pyramid: Pyramid): Box | undefined {
  const image = pyramid[look.level]!;
  if (isSameAt(look, image, look.place)) return look.place;
  const place = likeliestPlace(look, image);
  return isSameAt(look, image, place) ? place : undefined;
}

function stepsIn({ pixels }: GreyImage): Float32Array {
  const steps = new Float32Array(pixels.length);
  for (let at = 2; at < pixels.length; at++) steps[at] = pixels[at]! - pixels[at - 2]!;
  return steps;
}

/** How much of the patch's pattern is in a frame, however faint: 1 for all of it. */
export function presenceOf(look: Look, pyramid: Pyramid): number {
  const image = pyramid[look.level]!;
  return cosine(stepsIn(look.patch), stepsIn(crop(image, likeliestPlace(look, image))));
}
