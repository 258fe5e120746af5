import { z } from 'zod';
import { absolutePath } from '../base/path-schemas.ts';

const MOST_LINE_CHARACTERS = 2000;
const LONGEST_FRAME_SIDE = 1920;

export const typedLine = z
  .string()
  .trim()
  .min(1, 'expected some words')
  .max(MOST_LINE_CHARACTERS, `too long: the limit is ${MOST_LINE_CHARACTERS} characters`);

/** A tutorial's number on the shelf, or any file. */
export const tutorialName = z.union(
  [z.int(), absolutePath],
  'expected an absolute path or a tutorial’s number',
);

const step = z.int().min(1);

export const stepEdit = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('rename'), step, text: typedLine }),
  /** `at` is a time in a recording, and a count of sentences in a written guide. */
  z.strictObject({ kind: z.literal('split'), step, at: z.number().optional() }),
  /** With the step after it. */
  z.strictObject({ kind: z.literal('merge'), step }),
  z.strictObject({ kind: z.literal('delete'), step }),
]);
export type StepEdit = z.output<typeof stepEdit>;

const side = z.int().min(1).max(LONGEST_FRAME_SIDE);

/** `grey` is for reading, and `rgb` is the same picture at the size that the picture model sees. */
export const screenFrame = z
  .strictObject({
    grey: z.strictObject({ width: side, height: side, pixels: z.instanceof(Uint8Array) }),
    rgb: z.instanceof(Uint8Array),
  })
  .refine(({ grey }) => grey.pixels.length === grey.width * grey.height, 'expected one byte a pixel');
export type ScreenFrame = z.output<typeof screenFrame>;
