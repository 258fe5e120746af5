import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from '../main/base/folders.ts';
import type { ModelSource } from './catalogue/source.ts';

/** A model's vectors for fixed texts. `make` works them out once on each computer, and they are kept. */
export async function keptVectors(
  { revision }: ModelSource,
  texts: readonly string[],
  make: () => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  const key = createHash('sha256').update(JSON.stringify([revision, texts]));
  const path = cacheFolder('vectors', key.digest('hex').slice(0, 16));
  if (!existsSync(path)) {
    const vectors = await make();
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, Buffer.concat(vectors.map((vector) => new Uint8Array(vector.slice().buffer))));
  }
  const all = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
  const width = all.length / texts.length;
  return texts.map((_, n) => all.subarray(n * width, (n + 1) * width));
}
