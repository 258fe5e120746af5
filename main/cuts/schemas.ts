import { z } from 'zod';
import { absolutePath } from '../base/path-schemas.ts';
import { formatRate, parseSequenceRate, SEQUENCE_RATES } from '../time/rates.ts';
import { EDITORS, FORMATS } from './targets.ts';

const MAX_CLIPS = 100_000;

export const cutName = z.string().trim().min(1).max(1000);

const rate = z
  .union([z.object({ num: z.number(), den: z.number() }), z.number(), z.string()])
  .transform((given, context) => {
    const parsed = parseSequenceRate(typeof given === 'object' ? `${given.num}/${given.den}` : String(given));
    if (!parsed) context.addIssue(`expected one of ${SEQUENCE_RATES.map(formatRate).join(', ')}`);
    return parsed ?? z.NEVER;
  });

const side = z.int().min(16).max(16_384);

export const cutSettings = z
  .strictObject({ rate, size: z.object({ width: side, height: side }), handles: z.number().min(0).max(3600) })
  .partial();

const range = z
  .object({ start: z.number().min(0), end: z.number() })
  .refine(({ start, end }) => end > start, { path: ['end'], message: 'expected a time after start' });

export const assetRange = range.safeExtend({ assetId: z.int() });

/** A range of an asset or of a file. A search's moment is one as it stands. */
const clip = range
  .safeExtend({
    assetId: z.int().optional(),
    file: z.string().optional(),
    note: z.string().default(''),
    reasons: z.array(z.object({ kind: z.string(), start: z.number(), end: z.number() })).optional(),
  })
  .refine(({ assetId, file }) => assetId !== undefined || absolutePath.safeParse(file).success, {
    path: ['file'],
    message: 'expected an absolute path',
  });

export type GivenClip = z.output<typeof clip>;

export const givenClips = z.array(clip).max(MAX_CLIPS);

/** Set for moments that a search found: their edges move to the nearby cut or gap between words. */
export const refine = z.boolean().default(false);

export const givenCut = z.object({
  name: cutName,
  settings: cutSettings.default({}),
  clips: givenClips,
  refine,
});

export const exportRequest = z.object({
  /** A saved list. */
  id: z.int().optional(),
  /** In place of `id`: a list that is not saved, such as a search's results. */
  cut: givenCut.optional(),
  /** In place of either: the whole of one file, as for its transcript. */
  file: absolutePath.optional(),
  /** Overrides the list's own, for this export. */
  settings: cutSettings.optional(),
  editor: z.enum(EDITORS).optional(),
  format: z.enum(FORMATS).optional(),
  sourceTimecode: z.enum(['zero', 'drop-frame']).optional(),
  turnRotated: z.boolean().optional(),
});

export type ExportRequest = z.output<typeof exportRequest>;
