import { captionBank } from '../../../native-models/caption-bank.ts';
import { cosinesWith } from '../../../native-models/dot-products.ts';
import { EVERYDAY_CAPTIONS } from '../../../native-models/everyday-captions.ts';
import type { Models } from '../../../native-models/models.ts';
import { cosine, toUnitLength } from '../../../native-models/vectors.ts';
import type { Job } from '../../base/job.ts';
import type { VectorRow } from '../../library/evidence.ts';
import type { ShotEntry } from './entries.ts';

const SAME_SHOT = 0.78;

export async function shotEntries(rows: VectorRow[], models: Models, job: Job): Promise<ShotEntry[]> {
  const shots: { start: number; end: number; sum: Float32Array }[] = [];
  for (const { start, end, vector: bytes } of rows) {
    const vector = toUnitLength(new Int8Array(bytes));
    const shot = shots.at(-1);
    if (shot && cosine(shot.sum, vector) >= SAME_SHOT) {
      shot.end = end;
      vector.forEach((value, n) => (shot.sum[n]! += value));
    } else shots.push({ start, end, sum: vector });
  }
  if (shots.length === 0) return [];
  const fits = await cosinesWith(await captionBank(models, job))(shots.map(({ sum }) => sum));
  return shots.map(({ start, end }, n) => ({
    kind: 'shot',
    start,
    end,
    text: EVERYDAY_CAPTIONS[fits[n]!.indexOf(Math.max(...fits[n]!))]!,
  }));
}
