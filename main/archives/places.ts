import { resolve, sep } from 'node:path';

export const partsOf = (path: string): string[] => path.split(/[\\/]/).filter(Boolean);

/** A path from any computer as one that this system can hold: `E:\Shoot` becomes `/E/Shoot`. */
export const localPath = (path: string): string =>
  path === resolve(path) ? path : resolve(sep, ...partsOf(path.replace(':', '')));
