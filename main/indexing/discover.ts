import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, sep } from 'node:path';
import { getSystemErrorMessage } from 'node:util';
import { isPlaceholder } from '../base/paths.ts';
import type { FileStamp } from '../library/assets.ts';
import type { Notice } from '../library/notices.ts';
import { isClutter, isClutterFolder, kindOf, unsupportedFormatOf } from './file-kinds.ts';

export interface FoundFile extends FileStamp {
  /** When anything last touched it. A copy may carry its original's `modified`. */
  touched: number;
  folderBorn: number;
  subtitles: FileStamp[];
}

export interface Discovery {
  files: FoundFile[];
  notices: Notice[];
  /** Every folder that was read. */
  folders: string[];
}

interface Listing {
  folder: string;
  born: number;
  entries: Dirent[];
  /** Subtitle files' names, by the name of the footage that each belongs to. */
  subtitles: Map<string | undefined, string[]>;
}

/** Older macOS puts a hidden stub in the place of a file that is only in iCloud. */
const ICLOUD_STUB = /^\.(.+)\.icloud$/;
const IN_CLOUD = 'It is only in the cloud. Download it to have it indexed.';
const TRANSPORT_SYNC_BYTE = 0x47;

export function cannotRead(path: string, error: unknown): Notice {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  const cause =
    code === 'ELOOP'
      ? 'it is a link that leads back to itself'
      : errno
        ? getSystemErrorMessage(errno)
        : message;
  return { path, kind: 'failed', reason: `It cannot be read: ${cause}.` };
}

const stemOf = (name: string) => parse(name).name.normalize().toLowerCase();

function list(folder: string): Listing {
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = entries.map(({ name }) => name).filter((name) => !isClutter(name));
  const subtitles = names.filter((name) => kindOf(name) === 'subtitles');
  const stems = new Set(
    subtitles.length > 0 ? names.filter((name) => /video|audio/.test(kindOf(name) ?? '')).map(stemOf) : [],
  );
  // "take.2.en.srt" belongs to "take.2.mov" if there is one, and otherwise to "take.mov".
  const ownerOf = (name: string): string | undefined => {
    const stem = stemOf(name);
    return stems.has(stem) ? stem : stem.includes('.', 1) ? ownerOf(stem) : undefined;
  };
  return { folder, born: statSync(folder).birthtimeMs, entries, subtitles: Map.groupBy(subtitles, ownerOf) };
}

/** TypeScript shares two extensions with MPEG transport streams, whose packets may follow four bytes of time. */
function isSourceCode(path: string): boolean {
  const start = Buffer.alloc(200);
  const file = openSync(path, 'r');
  try {
    const length = readSync(file, start);
    return length > 0 && !start.subarray(0, length).includes(0) && start[188] !== TRANSPORT_SYNC_BYTE;
  } finally {
    closeSync(file);
  }
}

class Walk {
  readonly found: Discovery = { files: [], notices: [], folders: [] };
  readonly #visited = new Set<string>();
  readonly #listings = new Map<string, Listing>();
  readonly #removed: Set<string>;
  /** Followed last, so that a folder is known by its own path where it has one. */
  readonly links: string[] = [];

  constructor(removed: Set<string>) {
    this.#removed = removed;
  }

  #note(path: string, kind: Notice['kind'], reason: string): void {
    this.found.notices.push({ path, kind, reason });
  }

  #guarded(path: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.found.notices.push(cannotRead(path, error));
    }
  }

  /** A path that the user named is taken for footage whatever its extension. */
  root(path: string): void {
    this.#guarded(path, () => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return;
      if (stats.isDirectory()) return this.#folder(path);
      const folder = dirname(path);
      if (!this.#listings.has(folder)) {
        this.#listings.set(folder, list(folder));
        this.found.folders.push(folder);
      }
      if (kindOf(path) !== 'subtitles' && !basename(path).startsWith('._'))
        this.#file(path, this.#listings.get(folder)!);
    });
  }

  link(path: string): void {
    this.#guarded(path, () => {
      const target = realpathSync.native(path);
      if ((realpathSync.native(dirname(path)) + sep).startsWith(join(target, sep))) {
        this.#note(path, 'failed', 'It is a link to a folder that holds it, so it was passed over.');
      } else this.#folder(path);
    });
  }

  #folder(folder: string): void {
    const real = realpathSync.native(folder);
    if (this.#visited.has(real)) return;
    this.#visited.add(real);
    const listing = list(folder);
    this.found.folders.push(folder);
    for (const entry of listing.entries) {
      const inCloud = ICLOUD_STUB.exec(entry.name)?.[1];
      if (inCloud && /video|audio|still/.test(kindOf(inCloud) ?? ''))
        this.#note(join(folder, inCloud), 'in-cloud', IN_CLOUD);
      const path = join(folder, entry.name);
      if (isClutter(entry.name) || this.#removed.has(path)) continue;
      this.#guarded(path, () => {
        if (entry.isDirectory()) {
          if (!isClutterFolder(path)) this.#folder(path);
        } else if (entry.isSymbolicLink() && statSync(path).isDirectory()) this.links.push(path);
        else if ((kindOf(path) ?? 'subtitles') !== 'subtitles') this.#file(path, listing);
      });
    }
  }

  #file(path: string, { folder, born, subtitles }: Listing): void {
    const format = unsupportedFormatOf(path);
    if (format) return this.#note(path, 'unsupported', `${format} is not supported. Add a transcoded copy.`);
    const stats = statSync(path);
    if (!stats.isFile()) return;
    if (isPlaceholder(stats)) return this.#note(path, 'in-cloud', IN_CLOUD);
    if (/\.m?ts$/.test(path) && isSourceCode(path)) return;
    const file: FoundFile = {
      path,
      size: stats.size,
      modified: stats.mtimeMs,
      touched: stats.ctimeMs,
      folderBorn: born,
      subtitles: [],
    };
    this.found.files.push(file);
    if (subtitles.size === 0 || kindOf(path) === 'still') return;
    for (const name of subtitles.get(stemOf(path)) ?? []) {
      const beside = join(folder, name);
      this.#guarded(beside, () => {
        const its = statSync(beside);
        if (isPlaceholder(its)) this.#note(beside, 'in-cloud', IN_CLOUD);
        else if (its.isFile()) file.subtitles.push({ path: beside, size: its.size, modified: its.mtimeMs });
      });
    }
  }
}

/** The footage in and under `roots`, each file with the subtitles beside it, but for what the user has `removed`. */
export function discover(roots: string[], removed = new Set<string>()): Discovery {
  const walk = new Walk(removed);
  for (const root of roots) walk.root(root);
  for (const link of walk.links) walk.link(link);
  const files = new Map(walk.found.files.map((file) => [file.path, file]));
  return { ...walk.found, files: [...files.values()] };
}
