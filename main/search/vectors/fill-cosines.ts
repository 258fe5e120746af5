import { toQuery } from '../../../native-models/dot-products.ts';
import { sum } from '../../base/numbers.ts';
import { scan } from './scan.ts';
import { scanAside } from './scan-aside.ts';
import type { Slab } from './slab.ts';

/** Fewer take less time to read and scan than a thread does to start. */
const LEAST_BYTES_ASIDE = 400e6;

/** A slab's rows from `first` on, as many as `cosines` holds. */
interface Rows {
  slab: Slab;
  first: number;
  cosines: Float32Array;
}

/** Fills in the rows' cosines with a vector, making again any slab whose file is lost. Another model's rows get zero. */
export async function fillCosines(all: Rows[], vector: Float32Array): Promise<void> {
  const query = toQuery([vector]);
  const bytes = vector.length * sum(all.map(({ cosines }) => cosines.length));
  const scanner = bytes < LEAST_BYTES_ASIDE ? scan : scanAside;
  let waiting: Rows[] = [];
  for (const rows of all) {
    if (rows.slab.layout.width === vector.length) waiting.push(rows);
    else rows.cosines.fill(0);
  }
  while (waiting.length > 0) {
    const stretches = waiting.map(({ slab, first, cosines }) => slab.stretch(first, cosines));
    const wereRead = await scanner(stretches, query);
    waiting = waiting.filter((_, n) => !wereRead[n]);
    for (const { slab } of waiting) slab.remake();
  }
}
