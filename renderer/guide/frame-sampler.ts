import type { ScreenFrame } from '../../main/guide/schemas.ts';

const LONGEST_SIDE = 1920;
/** As the picture model takes it. */
const PICTURE_SIDE = 224;
/** A blinking caret changes fewer bytes of the small picture than this, and a new word changes more. */
const CHANGED_BYTES = 45;
const CHANGED_LEVELS = 10;

function pixelsOf(canvas: OffscreenCanvas, frame: CanvasImageSource): Uint8ClampedArray {
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'medium';
  context.drawImage(frame, 0, 0, canvas.width, canvas.height);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** Tells cheaply whether a captured frame differs from the last one taken, and converts only those that are taken. */
export class FrameSampler {
  readonly #small = new OffscreenCanvas(PICTURE_SIDE, PICTURE_SIDE);
  readonly #large = new OffscreenCanvas(1, 1);
  #rgb = new Uint8Array();

  /** Undefined if nothing has changed, unless it is wanted `anyway`. */
  take(frame: VideoFrame, anyway: boolean): { frame: ScreenFrame; changed: boolean } | undefined {
    const small = pixelsOf(this.#small, frame);
    const rgb = new Uint8Array(3 * PICTURE_SIDE ** 2);
    let differing = 0;
    for (let from = 0, to = 0; to < rgb.length; from++) {
      if (from % 4 === 3) continue;
      if (!(Math.abs(small[from]! - this.#rgb[to]!) <= CHANGED_LEVELS)) differing++;
      rgb[to++] = small[from]!;
    }
    const changed = differing >= CHANGED_BYTES;
    if (!changed && !anyway) return undefined;
    if (changed) this.#rgb = rgb;

    const scale = Math.min(1, LONGEST_SIDE / Math.max(frame.displayWidth, frame.displayHeight));
    const width = (this.#large.width = Math.max(1, Math.round(scale * frame.displayWidth)));
    const height = (this.#large.height = Math.max(1, Math.round(scale * frame.displayHeight)));
    const large = pixelsOf(this.#large, frame);
    const pixels = new Uint8Array(width * height);
    for (let to = 0, from = 0; to < pixels.length; to++, from += 4)
      pixels[to] = (77 * large[from]! + 150 * large[from + 1]! + 29 * large[from + 2]!) >> 8;
    return { frame: { grey: { width, height, pixels }, rgb: this.#rgb }, changed };
  }
}
