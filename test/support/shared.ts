import { resolve } from 'node:path';

/** A path in the folder of outside data, which lies beside the checkout. */
export const sharedPath = (...parts: string[]): string =>
  resolve(import.meta.dirname, '../../../shared', ...parts);
