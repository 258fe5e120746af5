import { open } from 'node:fs/promises';
import pMap from 'p-map';
import type { Query } from '../../../native-models/dot-products.ts';
import { type RowMeasures, scanBlocks } from '../../../native-models/vector-blocks.ts';
import { borrow } from './scratch.ts';

/** Node has four threads for files. A drive is quicker with several reads in hand, and each core can clear new memory. */
export const READ_AT_ONCE = 4;

export interface FilePlace {
  path: string;
  position: number;
}

/** Whole blocks of one slab. Its arrays are in shared memory, so that another thread can be given it. */
export interface Stretch extends RowMeasures {
  blocks: Int8Array | FilePlace;
  /** The cosines of its rows from `first` on are to fill `cosines`. */
  first: number;
  cosines: Float32Array;
}

/** Whether the file is there, and had enough. It is one read, since each would wait for a step of any scan that is running. */
export async function fillAside(bytes: Int8Array, { path, position }: FilePlace): Promise<boolean> {
  await using file = await open(path).catch(() => undefined);
  return (await file?.read(bytes, { position }))?.bytesRead === bytes.length;
}

/** Fills in each stretch's cosines with a query. Says of each whether it could be read. */
export function scan(stretches: Stretch[], query: Query): Promise<boolean[]> {
  const scanOne = async ({ blocks, first, cosines, ...measures }: Stretch) => {
    const isLoaded = blocks instanceof Int8Array;
    using room = isLoaded ? undefined : borrow(Int8Array, measures.scales.length * query.bytes.length);
    if (!isLoaded && !(await fillAside(room!, blocks))) return false;
    const all = await scanBlocks(isLoaded ? blocks : room!, measures, query);
    cosines.set(all.subarray(first, first + cosines.length));
    return true;
  };
  return pMap(stretches, scanOne, { concurrency: READ_AT_ONCE });
}
