import { mkdtemp, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RushesError } from './errors.ts';

/**
 * Has `make` produce each of `paths` in a hidden folder beside them, and then moves them all into place.
 * A failure or a cancellation leaves nothing behind, and what was there before as it was.
 */
export async function writeWhole(
  paths: string[],
  make: (folder: string) => Promise<string[]>,
): Promise<void> {
  let folder: string | undefined;
  try {
    // A link is written through, and stays a link.
    const places = await Promise.all(paths.map((path) => realpath(path).catch(() => path)));
    folder = await mkdtemp(join(dirname(places[0]!), '.rushes-'));
    const made = await make(folder);
    for (const [index, path] of places.entries()) await rename(made[index]!, path);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new RushesError('invalid-input', `Cannot write ${paths[0]}: ${error.message.split(',')[0]}.`);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const writeTexts = (paths: string[], texts: string[]): Promise<void> =>
  writeWhole(paths, (folder) =>
    Promise.all(
      texts.map(async (text, index) => {
        const path = join(folder, String(index));
        await writeFile(path, text, { flush: true });
        return path;
      }),
    ),
  );
