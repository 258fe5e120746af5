import type { Models } from '../../native-models/models.ts';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { fitsOf, type Gist, gistOf, LEAST_FIT, meanOf } from './choice.ts';
import type { Demonstration } from './demonstration.ts';
import { Demonstrations } from './demonstrations.ts';
import { Follower } from './follower.ts';
import type { Hint } from './hint.ts';
import { readRecording, type Recording } from './recording.ts';
import { isCamera } from './screen-clues.ts';
import { finishIndexing, isWritten, Sources } from './sources.ts';
import { stepPartsOf } from './step-match.ts';
import { Utterance } from './utterance.ts';

export interface NextRequest {
  /** A recording or a screenshot. */
  work?: string;
  /** What the user says they have done, oldest first. It comes after `work`. */
  said: string[];
  /** The whole shelf, if there are none. */
  demos?: (string | number)[];
  /** Starts from the progress that the shelf remembers, and stores the new progress. */
  resume: boolean;
}

/** Only so many written guides of a pool, the best by their words, are read for meaning. */
const WRITTEN_CANDIDATES = 10;

/** Everything that needs tutorials read or indexed, for one library in one process. */
export class Guide {
  readonly library: Library;
  readonly models: Models;
  readonly #demos: Demonstrations;

  constructor(library: Library, models: Models) {
    this.library = library;
    this.models = models;
    this.#demos = new Demonstrations(library, models);
  }

  /** As far as it is indexed now. */
  shelved(id: number, job: Job): Promise<Demonstration> {
    return this.#demos.shelved(this.library.tutorials.get(id), job);
  }

  async shelf(job: Job): Promise<Demonstration[]> {
    const demos: Demonstration[] = [];
    for (const tutorial of this.library.tutorials.all()) demos.push(await this.#demos.shelved(tutorial, job));
    return demos;
  }

  /** Tutorials on the shelf or any files, indexed first where they need it. */
  async open(names: (string | number)[], sources: Sources, notes: Set<string>, job: Job) {
    const recordings = names.filter((name) => typeof name === 'string').filter((path) => !isWritten(path));
    const indexed = await sources.index(recordings, notes, job);
    const assetIds = names.flatMap((name) =>
      typeof name === 'number' ? (this.library.tutorials.get(name).assetId ?? []) : [],
    );
    if (assetIds.length > 0) await finishIndexing(this.library, assetIds, notes, job);
    const demos: Demonstration[] = [];
    for (const name of names) {
      if (typeof name === 'number') demos.push(await this.shelved(name, job));
      else if (indexed.has(name)) demos.push(await this.#demos.recorded(indexed.get(name)!, name, job));
      else demos.push(await this.#demos.written(name, job));
    }
    return demos;
  }

  async #partsOf(demo: Demonstration, job: Job) {
    return (demo.parts ??= await stepPartsOf(demo, await this.models.open('sentence', job)));
  }

  /** With `resume`, it starts where the shelf says that the user is. */
  async follower(demo: Demonstration, resume: boolean, job: Job): Promise<Follower> {
    if (demo.steps.length === 0)
      throw new RushesError('invalid-input', `No steps were found in ${demo.title}.`);
    const follower = new Follower(demo, await this.#partsOf(demo, job));
    if (resume && demo.tutorialId)
      follower.placeAt(this.library.tutorials.get(demo.tutorialId).progress.reached);
    return follower;
  }

  /** Steps that the work passed over are not marked as skipped: it may only have missed them. */
  remember({ tutorialId }: Demonstration, { current }: Hint): void {
    if (!tutorialId) return;
    const reached = current?.number ?? 0;
    const { progress } = this.library.tutorials.get(tutorialId);
    if (reached === progress.reached) return;
    const skipped = progress.skipped.filter((number) => number < reached);
    this.library.tutorials.setProgress(tutorialId, { reached, skipped });
  }

  async #choose(work: Gist, pool: Demonstration[], job: Job): Promise<Demonstration | undefined> {
    const ranked = () =>
      fitsOf(
        work,
        pool.map(({ gist }) => gist),
      )
        .map((fit, n) => ({ fit, demo: pool[n]! }))
        .sort((a, b) => b.fit - a.fit);
    const written = pool.some(({ recording }) => !recording)
      ? ranked().filter(({ demo }) => !demo.recording)
      : [];
    for (const { demo } of written.slice(0, WRITTEN_CANDIDATES))
      demo.gist.meaning ??= meanOf((await this.#partsOf(demo, job)).meanings.flat());
    return ranked().find(({ fit, demo }) => fit >= LEAST_FIT && demo.steps.length > 0)?.demo;
  }

  async #readWork({ work, said }: NextRequest, sources: Sources, notes: Set<string>, job: Job) {
    const readRoles = await this.#demos.roleReader(job);
    let recording: Recording = { duration: 0, lines: [], scenes: [] };
    if (work && isWritten(work))
      throw new RushesError('invalid-input', `${work} is text. The work is a recording or a screenshot.`);
    if (work) {
      const { library, assetId } = (await sources.index([work], notes, job)).get(work)!;
      recording = readRecording(library, assetId, readRoles);
    }
    const meanings = await (await this.models.open('sentence', job))(said);
    return { recording, typed: said.map((text, n) => new Utterance(text, meanings[n]!, readRoles)) };
  }

  /** A camera's view has few words, so it is compared with each step's own text as a caption. */
  async #captionsFor(demo: Demonstration, work: Recording, job: Job): Promise<Float32Array[] | undefined> {
    if (demo.recording?.scenes.length || !work.scenes.some(isCamera)) return undefined;
    const embed = await this.models.openIfAvailable('caption', job);
    return embed && Promise.all(demo.steps.map(({ text }) => embed(text)));
  }

  /** There is no `demo` if none of a pool fits. One that is named alone is always followed. */
  async next(request: NextRequest, job: Job) {
    using sources = new Sources(this.library);
    const notes = new Set<string>();
    const names = request.demos ?? this.library.tutorials.all().map(({ id }) => id);
    if (names.length === 0)
      throw new RushesError('not-found', 'The shelf is empty. Add a tutorial to it, or name one.');
    const { recording, typed } = await this.#readWork(request, sources, notes, job);
    const pool = await this.open(names, sources, notes, job);
    const demo =
      request.demos?.length === 1
        ? pool[0]
        : await this.#choose(gistOf([...recording.lines, ...typed], recording.scenes), pool, job);
    const work = [...recording.lines, ...typed].map(({ text }) => text);
    if (!demo) return { notes, work };
    const follower = await this.follower(demo, request.resume, job);
    follower.follow(recording, await this.#captionsFor(demo, recording, job));
    for (const line of typed) follower.read(line);
    const hint = follower.hint();
    if (request.resume) this.remember(demo, hint);
    return { demo, hint, notes, work };
  }
}
