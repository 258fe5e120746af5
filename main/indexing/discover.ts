import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { FileStamp } from '../library/assets.ts';
import { kindOf } from './file-kinds.ts';

export interface FoundFile extends FileStamp {
  subtitles: FileStamp[];
}

export interface Problem {
  path: string;
  reason: string;
}

export interface Discovery {
  files: FoundFile[];
  problems: Problem[];
}

function stampOf(path: string): FileStamp {
  const { size, mtimeMs } = statSync(path);
  return { path, size, modified: mtimeMs };
}

/** The footage in and under `roots`, each file with the subtitles beside it. */
export function discover(roots: string[]): Discovery {
  const found: Discovery = { files: [], problems: [] };
  const visited = new Set<string>();
  const guarded = (path: string, work: () => void) => {
    try {
      work();
    } catch (error) {
      found.problems.push({ path, reason: (error as Error).message });
    }
  };
  const visit = (folder: string, only?: string) => {
    const real = realpathSync.native(folder);
    if (!only && visited.has(real)) return;
    if (!only) visited.add(real);
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
    const subtitles = Map.groupBy(
      entries.map(({ name }) => name).filter((name) => kindOf(name) === 'subtitles'),
      (name) => name.split('.')[0],
    );
    for (const entry of entries) {
      if (only && entry.name !== only) continue;
      const path = join(folder, entry.name);
      guarded(path, () => {
        if (entry.isDirectory() || (entry.isSymbolicLink() && statSync(path).isDirectory()))
          return visit(path);
        if (!only && (kindOf(path) ?? 'subtitles') === 'subtitles') return;
        const beside = subtitles
          .get(entry.name.split('.')[0])
          ?.filter((name) => name.startsWith(`${parse(path).name}.`));
        found.files.push({
          ...stampOf(path),
          subtitles: (beside ?? []).map((name) => stampOf(join(folder, name))),
        });
      });
    }
  };
  for (const root of roots)
    guarded(root, () => (statSync(root).isDirectory() ? visit(root) : visit(dirname(root), basename(root))));
  return found;
}
