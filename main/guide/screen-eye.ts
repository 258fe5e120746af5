import { PICTURE_SIDE } from '../../native-models/adapters/picture.ts';
import type { Models } from '../../native-models/models.ts';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { asRead } from '../indexing/text/layout.ts';
import { pyramidOf } from '../indexing/text/pyramid.ts';
import { ScreenReader } from '../indexing/text/screen-reader.ts';
import { type Sight, sightAfter } from './recording.ts';
import type { ScreenFrame } from './schemas.ts';

/** Reads the frames of a live window, as indexing reads a recording. Only the parts that change reach the reader. */
export class ScreenEye {
  readonly #models: Models;
  #reading?: { reader: ScreenReader; size: string };
  #last?: Sight;
  #lastRgb: Uint8Array = new Uint8Array();

  constructor(models: Models) {
    this.#models = models;
  }

  get last(): Sight | undefined {
    return this.#last;
  }

  /** What is new in this frame, if anything is. */
  async see({ grey, rgb }: ScreenFrame, job: Job): Promise<Sight | undefined> {
    if (rgb.length !== 3 * PICTURE_SIDE ** 2)
      throw new RushesError('invalid-input', `rgb: expected ${PICTURE_SIDE} by ${PICTURE_SIDE} pixels.`);
    const [detect, recognise, embed] = [
      await this.#models.openIfAvailable('text-detector', job),
      await this.#models.openIfAvailable('text-recogniser', job),
      await this.#models.open('picture', job),
    ];
    const size = `${grey.width}x${grey.height}`;
    if (detect && recognise && this.#reading?.size !== size)
      this.#reading = { reader: new ScreenReader({ detect, recognise }), size };
    const lines = asRead((await this.#reading?.reader.read(pyramidOf(grey))) ?? []).map(({ text }) => text);
    const look = Buffer.compare(rgb, this.#lastRgb) === 0 ? this.#last?.look : await embed(rgb);
    const sight = sightAfter(this.#last, lines, look);
    [this.#last, this.#lastRgb] = [sight ?? this.#last, rgb];
    return sight;
  }
}
