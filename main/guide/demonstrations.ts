import { parse } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Models } from '../../native-models/models.ts';
import type { Job } from '../base/job.ts';
import type { Step } from '../base/steps.ts';
import { readUtf8File } from '../base/text-file.ts';
import { locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import type { Tutorial } from '../library/tutorials.ts';
import { Demonstration } from './demonstration.ts';
import { readRecording } from './recording.ts';
import type { Indexed } from './sources.ts';
import { openRoleReader, type RoleReader } from './speech-roles.ts';

const MOST_KEPT = 1000;

const editedSteps = (tutorial?: Tutorial) =>
  tutorial?.editedSteps ? (JSON.parse(tutorial.editedSteps) as Step[]) : undefined;

/** Tutorials as they were last read. One is read again when its evidence, its text or its edits have changed. */
export class Demonstrations {
  readonly #library: Library;
  readonly #models: Models;
  readonly #kept = new LRUCache<string | number, { stamp: string; demo: Demonstration }>({ max: MOST_KEPT });
  #roleReader?: RoleReader;

  constructor(library: Library, models: Models) {
    this.#library = library;
    this.#models = models;
  }

  async roleReader(job: Job): Promise<RoleReader> {
    return (this.#roleReader ??= await openRoleReader(await this.#models.open('sentence', job)));
  }

  /** From what is indexed of it so far. */
  async shelved(tutorial: Tutorial, job: Job): Promise<Demonstration> {
    const { id, assetId, title, path, text } = tutorial;
    if (assetId && this.#library.assets.get(assetId))
      return this.recorded({ library: this.#library, assetId }, path!, job);
    const { parseGuide } = await import('./written-guide.ts');
    return this.#keep(id, [text, tutorial.editedSteps], () => {
      const steps = editedSteps(tutorial) ?? (text === null ? [] : parseGuide(text, title).steps);
      return new Demonstration({ title, file: path ?? undefined, tutorialId: id }, steps);
    });
  }

  async written(file: string, job: Job): Promise<Demonstration> {
    const text = readUtf8File(file);
    const tutorial = this.#library.tutorials.find(undefined, file);
    if (tutorial?.text === text) return this.shelved(tutorial, job);
    const { parseGuide } = await import('./written-guide.ts');
    return this.#keep(file, [text], () => {
      const { title = parse(file).name, steps } = parseGuide(text, file);
      return new Demonstration({ title, file }, steps);
    });
  }

  async recorded(source: Indexed, path: string, job: Job): Promise<Demonstration> {
    const { library, assetId } = source;
    const tutorial = library.tutorials.find(assetId, path);
    const asset = library.assets.named(assetId);
    const file = tutorial ? locate(asset).path : path;
    const analyses = library.analyses.of(assetId);
    const readRoles = await this.roleReader(job);
    const demo = this.#keep(
      tutorial?.id ?? path,
      [library.folder, file, analyses, tutorial?.editedSteps],
      () => {
        const facts = { title: tutorial?.title ?? parse(path).name, file, tutorialId: tutorial?.id };
        const recording = readRecording(library, assetId, readRoles);
        return new Demonstration({ ...facts, recording }, editedSteps(tutorial), asset.media.chapters);
      },
    );
    return Object.assign(demo, { source });
  }

  #keep(key: string | number, basis: unknown[], read: () => Demonstration): Demonstration {
    const [stamp, kept] = [JSON.stringify(basis), this.#kept.get(key)];
    if (kept?.stamp === stamp) return kept.demo;
    const demo = read();
    this.#kept.set(key, { stamp, demo });
    return demo;
  }
}
