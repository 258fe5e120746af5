import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

const platformFolders = envPaths('rushes', { suffix: '' });

/** Settings and the default library: what belongs to the user. */
export function homeFolder(): string {
  return resolve(process.env.RUSHES_HOME ?? platformFolders.data);
}

/** Downloads, built graphs and measurements: what can be made again. */
export function cacheFolder(...parts: string[]): string {
  return resolve(process.env.RUSHES_CACHE ?? platformFolders.cache, ...parts);
}

export function defaultLibraryFolder(): string {
  return join(homeFolder(), 'library');
}
