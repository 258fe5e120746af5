import { type Job, reportBusy } from '../main/base/job.ts';
import { SIGLIP } from './catalogue/weights.ts';
import { EVERYDAY_CAPTIONS } from './everyday-captions.ts';
import { keptVectors } from './kept-vectors.ts';
import type { Models } from './models.ts';

/** The unit vectors of fixed captions. They are made once on each computer, and kept. */
export const captionBank = (
  models: Models,
  job: Job,
  captions = EVERYDAY_CAPTIONS,
): Promise<Float32Array[]> =>
  keptVectors(SIGLIP, captions, async () => {
    const embed = await models.open('caption', job);
    reportBusy(job, 'Preparing picture search');
    return Promise.all(captions.map((caption) => embed(caption)));
  });
