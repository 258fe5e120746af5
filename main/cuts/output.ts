import { createReadStream } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { RushesError } from '../base/errors.ts';
import { kindOf } from '../indexing/file-kinds.ts';
import type { Library } from '../library/library.ts';
import { isOwnRender } from '../media/render.ts';
import type { Source } from './cut.ts';
import { statsIfOnline } from './sources.ts';

/** Media of a kind that the library does not know still has a zero byte near its start, which no text has. */
async function mayBeMedia(path: string): Promise<boolean> {
  const kind = kindOf(path);
  return kind ? kind !== 'subtitles' : (await buffer(createReadStream(path, { end: 65_535 }))).includes(0);
}

/** A subtitle file that the library would read as the transcript of one of `sources`. */
function isSubtitlesOf(path: string, sources: Source[]): boolean {
  const { dir, name } = parse(path);
  return (
    kindOf(path) === 'subtitles' &&
    sources.some((source) => {
      const media = parse(source.path);
      return media.dir === dir && `${name}.`.startsWith(`${media.name}.`);
    })
  );
}

/** An export may replace text or an earlier render, but never footage, whether or not the library knows it. */
export async function refuseToOverwriteMedia(
  path: string,
  sources: Source[],
  library: Library,
): Promise<void> {
  const refuse = (reason: string) =>
    new RushesError('invalid-input', `${path} ${reason}. Choose another name.`);
  if (!statsIfOnline(dirname(path))?.isDirectory()) {
    throw new RushesError('not-found', `The folder ${dirname(path)} does not exist.`);
  }
  // Even an offline file keeps its name.
  if (library.assets.atPath(path) || sources.some((source) => source.path === path))
    throw refuse('is source media');
  const existing = statsIfOnline(path);
  if (!existing) return;
  if (!existing.isFile()) throw refuse(existing.isDirectory() ? 'is a folder' : 'is not a plain file');
  const isSource = sources.some((source) => {
    const stats = statsIfOnline(source.path);
    return stats?.dev === existing.dev && stats.ino === existing.ino;
  });
  if (isSource) throw refuse('is source media');
  const real = await realpath(path);
  const isKnown = library.subtitles.files().some((known) => known.path === path || known.path === real);
  if (isKnown || isSubtitlesOf(path, sources)) throw refuse('holds the footage’s own subtitles');
  if ((await mayBeMedia(real)) && !(await isOwnRender(real))) throw refuse('exists, and may be media');
}
