import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { type CommandName, dispatch, type InputOf } from '../../main/api/commands.ts';
import { Workspace } from '../../main/api/workspace.ts';
import { type Job, unwatchedJob } from '../../main/base/job.ts';
import { scan } from '../../main/indexing/scan.ts';
import { ffmpeg } from './ffmpeg.ts';

export const fixture = (name: string): string => resolve(import.meta.dirname, '../fixtures/library', name);

/** Writes a file, and the folders above it. */
export function put(path: string, content: string | Uint8Array = 'x'): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A very small film of one colour. `more` are further ffmpeg arguments. */
export function film(path: string, colour = 'red', seconds = 1, ...more: (string | number)[]): string {
  mkdirSync(dirname(path), { recursive: true });
  ffmpeg('-f', 'lavfi', '-i', `color=${colour}:s=64x36:r=2:d=${seconds}`, ...more, '-g', 2, path);
  return path;
}

export function subRip(...cues: [start: number, end: number, text: string][]): string {
  const stamp = (seconds: number) => new Date(1000 * seconds).toISOString().slice(11, 23).replace('.', ',');
  return cues
    .map(([start, end, text], n) => `${n + 1}\n${stamp(start)} --> ${stamp(end)}\n${text}\n\n`)
    .join('');
}

/** A library in `root`, open until the test ends, and the path of a folder beside it for footage. */
export function libraryIn(root: string) {
  const folder = join(root, 'library');
  const workspace = new Workspace(folder);
  onTestFinished(() => workspace[Symbol.dispose]());
  const call = <Name extends CommandName>(name: Name, input: InputOf<Name>, job: Job = unwatchedJob) =>
    dispatch(name, input, workspace, job);
  const { library } = workspace;
  return {
    folder,
    footage: join(root, 'footage'),
    library,
    call,
    /** Adds `paths` and looks at all sources, without running any stage. */
    look: async (...paths: string[]) => {
      if (paths.length > 0) await call('addSources', { paths });
      return scan(library, library.assets.sources(), unwatchedJob);
    },
  };
}
