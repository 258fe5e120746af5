import { readFileSync } from 'node:fs';
import { TEXT_DETECTOR, TEXT_RECOGNISER } from '../catalogue/ready-made.ts';
import { defineModel } from '../model.ts';
import { floatsOf, floatTensor, openSession, type Session, type Tensor } from '../runtime.ts';

/** One byte a pixel, row by row. */
export interface GreyImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export interface Reading {
  text: string;
  /** The mean probability of its characters. */
  confidence: number;
}

/** The detector takes only sides that are multiples of this. */
export const DETECTOR_STRIDE = 32;
export const LINE_HEIGHT = 48;

/** For each of the three colour planes, the mean and the deviation that its publisher scales by. */
type Scaling = [mean: number, deviation: number][];
const DETECTOR_SCALING: Scaling = [
  [0.485, 0.229],
  [0.456, 0.224],
  [0.406, 0.225],
];
const RECOGNISER_SCALING: Scaling = Array.from({ length: 3 }, () => [0.5, 0.5]);

async function see(
  session: Session,
  { width, height, pixels }: GreyImage,
  scaling: Scaling,
): Promise<Tensor> {
  const planes = new Float32Array(3 * pixels.length);
  for (const [plane, [mean, deviation]] of scaling.entries()) {
    const [offset, gain, bias] = [plane * pixels.length, 1 / 255 / deviation, mean / deviation];
    for (let at = 0; at < pixels.length; at++) planes[offset + at] = pixels[at]! * gain - bias;
  }
  const results = await session.run({ [session.inputNames[0]!]: floatTensor(planes, [1, 3, height, width]) });
  return results[session.outputNames[0]!]!;
}

/** From an image to the chance, out of 255, that each pixel lies in the core of a line of text. */
export const textDetectorModel = defineModel({
  purpose: 'Finding text on screen',
  source: TEXT_DETECTOR,
  async load(files, placement) {
    const session = await openSession(files['inference.onnx'], placement);
    return {
      async run(image: GreyImage): Promise<GreyImage> {
        const chances = floatsOf(await see(session, image, DETECTOR_SCALING));
        const pixels = new Uint8Array(chances.length);
        for (let at = 0; at < pixels.length; at++) pixels[at] = chances[at]! * 255;
        return { ...image, pixels };
      },
    };
  },
});

/** The likeliest character at each step, less blanks and repeats. */
function decode(chances: Float32Array, alphabet: string[]): Reading {
  let [text, sum, count, previous] = ['', 0, 0, 0];
  for (let row = 0; row < chances.length; row += alphabet.length) {
    let best = 0;
    // No other character can beat one that is likelier than not.
    for (let n = 1; n < alphabet.length && chances[row + best]! <= 0.5; n++)
      if (chances[row + n]! > chances[row + best]!) best = n;
    if (best !== 0 && best !== previous) {
      text += alphabet[best];
      sum += chances[row + best]!;
      count++;
    }
    previous = best;
  }
  return { text: text.trim(), confidence: count > 0 ? sum / count : 0 };
}

/** From the image of one line, `LINE_HEIGHT` high, to its text. */
export const textRecogniserModel = defineModel({
  purpose: 'Reading text on screen',
  source: TEXT_RECOGNISER,
  async load(files, placement) {
    const session = await openSession(files['inference.onnx'], placement);
    const { FAILSAFE_SCHEMA, load } = await import('js-yaml');
    const settings = load(readFileSync(files['inference.yml'], 'utf8'), { schema: FAILSAFE_SCHEMA }) as {
      PostProcess: { character_dict: string[] };
    };
    const alphabet = ['', ...settings.PostProcess.character_dict, ' '];
    return {
      run: async (line: GreyImage) =>
        decode(floatsOf(await see(session, line, RECOGNISER_SCALING)), alphabet),
    };
  },
});
