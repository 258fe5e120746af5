import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from '../main/base/folders.ts';
import { type Job, reportBusy } from '../main/base/job.ts';
import { SIGLIP } from './catalogue/weights.ts';
import { EVERYDAY_CAPTIONS } from './everyday-captions.ts';
import type { Models } from './models.ts';

/** The unit vectors of fixed captions. They are made once on each computer, and kept. */
export async function captionBank(
  models: Models,
  job: Job,
  captions = EVERYDAY_CAPTIONS,
): Promise<Float32Array[]> {
  const name = createHash('sha256')
    .update([SIGLIP.revision, ...captions].join())
    .digest('hex')
    .slice(0, 16);
  const path = cacheFolder('graphs', `captions-${name}.f32`);
  if (!existsSync(path)) {
    const embed = await models.open('caption', job);
    reportBusy(job, 'Preparing picture search');
    const vectors = await Promise.all(captions.map((caption) => embed(caption)));
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, Buffer.concat(vectors.map((vector) => new Uint8Array(vector.slice().buffer))));
  }
  const all = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
  const width = all.length / captions.length;
  return captions.map((_, n) => all.subarray(n * width, (n + 1) * width));
}
