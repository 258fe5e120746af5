import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { RushesError } from '../base/errors.ts';
import type { Channel } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import { kindOf } from '../indexing/file-kinds.ts';
import { recognise, stampOf } from '../indexing/identify.ts';
import { index } from '../indexing/indexer.ts';
import { scan } from '../indexing/scan.ts';
import { addSources, removeSources } from '../indexing/sources.ts';
import { type Library, openLibrary } from '../library/library.ts';

/** Sounds tell nothing of a step. */
const GUIDE_CHANNELS: Channel[] = ['picture', 'speech', 'text'];
const WRITTEN = ['', '.md', '.markdown', '.txt', '.text'];

export interface Indexed {
  library: Library;
  assetId: number;
}

/** Whether a file is a written guide, and not a recording or a picture. It throws if it is neither. */
export function isWritten(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new RushesError('not-found', `${path} does not exist.`);
  if (!stats.isFile()) throw new RushesError('invalid-input', `${path} is not a file. Name the files in it.`);
  if (WRITTEN.includes(extname(path).toLowerCase())) return true;
  if (['video', 'audio', 'still'].includes(kindOf(path)!)) return false;
  throw new RushesError('invalid-input', `${path} is not a recording, a picture, Markdown or plain text.`);
}

/** Makes these files known to `library`, and returns their assets. */
export async function takeIn(library: Library, paths: string[], job: Job): Promise<number[]> {
  const strangers = paths.filter((path) => !library.assets.atPath(path));
  if (strangers.length > 0) addSources(library, strangers);
  const { notices } = await scan(library, paths, job);
  return paths.map((path) => {
    const notice = notices.find((each) => each.path === path);
    const asset = library.assets.atPath(notice?.original ?? path);
    if (asset) return asset.id;
    throw new RushesError('unreadable-media', `${path}: ${notice?.reason ?? 'It cannot be read.'}`);
  });
}

/** Does what indexing has left of these assets. What could not be done is added to `notes`. */
export async function finishIndexing(library: Library, ids: number[], notes: Set<string>, job: Job) {
  library.queue.bringForward(ids);
  const { lacking } = await index(library, { assetIds: new Set(ids), only: GUIDE_CHANNELS }, job);
  for (const sentence of lacking.keys()) notes.add(sentence);
  for (const id of ids) {
    for (const { failure } of library.analyses.of(id))
      if (failure) notes.add(`${library.assets.named(id).paths[0]}: ${failure}`);
  }
}

/**
 * Indexes whatever files a command names. Those that the user never added go into a library of their own,
 * so that they are read only once and yet turn up neither on the shelf nor among the footage.
 */
export class Sources implements Disposable {
  readonly #main: Library;
  #loose?: Library;

  constructor(main: Library) {
    this.#main = main;
  }

  async index(paths: string[], notes: Set<string>, job: Job): Promise<Map<string, Indexed>> {
    const found = new Map<string, Indexed>();
    const [added, loose] = [[] as string[], [] as string[]];
    for (const path of new Set(paths)) {
      if (this.#main.assets.atPath(path)) {
        added.push(path);
        continue;
      }
      const { assetId } = await recognise(this.#main, stampOf(path));
      const isShelved = assetId && this.#main.tutorials.find(assetId, path) && this.#main.assets.get(assetId);
      if (isShelved) found.set(path, { library: this.#main, assetId });
      else loose.push(path);
    }
    for (const group of [added, loose].filter(({ length }) => length > 0)) {
      const library = group === added ? this.#main : this.#openLoose();
      const ids = await takeIn(library, group, job);
      await finishIndexing(library, ids, notes, job);
      for (const [n, path] of group.entries()) found.set(path, { library, assetId: ids[n]! });
    }
    return found;
  }

  /** What was read of a file goes when the file has gone. */
  #openLoose(): Library {
    if (this.#loose) return this.#loose;
    const loose = (this.#loose = openLibrary(join(this.#main.folder, 'loose-files')));
    const gone = loose.assets.sources().filter((path) => !existsSync(path));
    if (gone.length > 0) removeSources(loose, gone);
    return loose;
  }

  [Symbol.dispose](): void {
    this.#loose?.[Symbol.dispose]();
  }
}
