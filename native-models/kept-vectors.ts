import type { ModelSource } from './catalogue/source.ts';
import { keptBytes } from './kept-bytes.ts';

/** A model's vectors for fixed texts. `make` works them out once on each computer, and they are kept. */
export async function keptVectors(
  { revision }: ModelSource,
  texts: readonly string[],
  make: () => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  const bytes = await keptBytes([revision, texts], async () =>
    Buffer.concat((await make()).map((vector) => new Uint8Array(vector.slice().buffer))),
  );
  const all = new Float32Array(new Uint8Array(bytes).buffer);
  const width = all.length / texts.length;
  return texts.map((_, n) => all.subarray(n * width, (n + 1) * width));
}
