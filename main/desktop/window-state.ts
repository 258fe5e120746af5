import { existsSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { defaultLibraryFolder, homeFolder } from '../base/folders.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { readUtf8File } from '../base/text-file.ts';
import { parseJson, validate } from '../base/validate.ts';
import { EDITORS } from '../cuts/targets.ts';

/** What the page keeps between runs. */
export const pageStateSchema = z.object({
  /** The newest first. */
  recentSearches: z.array(z.string()).default([]),
  groupByFile: z.boolean().default(false),
  /** By group of panels, each panel's share in per cent. */
  layouts: z.record(z.string(), z.record(z.string(), z.number())).default({}),
  cutListId: z.int().optional(),
  tutorialId: z.int().optional(),
  editor: z.enum(EDITORS).default('premiere'),
});

const stateSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().optional(),
  libraryFolder: absolutePath.optional(),
  page: pageStateSchema.prefault({}),
});

type State = z.infer<typeof stateSchema>;

/** What the window remembers between runs. */
export class WindowState {
  readonly #path = join(homeFolder(), 'window.json');
  current: State = stateSchema.parse({});
  #written: Promise<unknown> = Promise.resolve();
  /** Why the last run's state could not be used, if it could not. */
  readonly problem?: string;
  #libraryForThisRun?: string;

  constructor(libraryForThisRun?: string) {
    this.#libraryForThisRun = libraryForThisRun && resolve(libraryForThisRun);
    if (!existsSync(this.#path)) return;
    try {
      this.current = validate(stateSchema, parseJson(readUtf8File(this.#path), this.#path), this.#path);
    } catch (error) {
      const kept = `${this.#path}.unreadable`;
      renameSync(this.#path, kept);
      this.problem = `${(error as Error).message}. The window has started afresh, and the file is kept as ${kept}.`;
    }
  }

  get libraryFolder(): string {
    return this.#libraryForThisRun ?? this.current.libraryFolder ?? defaultLibraryFolder();
  }

  /** With no folder, the default library. */
  chooseLibrary(libraryFolder: string | undefined): Promise<void> {
    this.#libraryForThisRun = undefined;
    return this.change({ libraryFolder });
  }

  change(changes: Partial<State>): Promise<void> {
    this.current = { ...this.current, ...changes };
    const writing = writeFileAtomic(this.#path, `${JSON.stringify(this.current, null, 2)}\n`);
    this.#written = writing.catch(() => {});
    return writing;
  }

  /** Resolves when every change so far is on the disk, or has failed. */
  async settled(): Promise<void> {
    await this.#written;
  }
}
