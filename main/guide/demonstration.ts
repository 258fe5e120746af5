import type { Chapter } from '../base/media-info.ts';
import type { Step } from '../base/steps.ts';
import { type Gist, gistOf } from './choice.ts';
import type { Recording } from './recording.ts';
import type { Indexed } from './sources.ts';
import { contentsOf, type Parts } from './step-match.ts';
import { videoSteps } from './video-steps.ts';

type Facts = Pick<Demonstration, 'title' | 'file' | 'tutorialId' | 'recording'>;

/** A tutorial ready to be followed, on the shelf or not. What is derived from it is made when first wanted. */
export class Demonstration {
  readonly title!: string;
  readonly file?: string;
  readonly tutorialId?: number;
  readonly recording?: Recording;
  readonly #chapters?: Chapter[];
  #steps?: Step[];
  #gist?: Gist;
  #contents?: ReturnType<typeof contentsOf>;
  /** Where the command in hand finds its recording. The library of loose files is opened anew by each. */
  source?: Indexed;
  /** Its steps, ready to be compared with words. It takes a model to make them. */
  parts?: Parts;

  /** With no `steps`, they are found in the recording. */
  constructor(facts: Facts, steps: Step[] | undefined, chapters?: Chapter[]) {
    Object.assign(this, facts);
    this.#steps = steps;
    this.#chapters = chapters;
  }

  get steps(): Step[] {
    return (this.#steps ??= videoSteps(this.recording!, this.#chapters));
  }

  get contents(): ReturnType<typeof contentsOf> {
    return (this.#contents ??= contentsOf(this.steps, this.recording));
  }

  get gist(): Gist {
    const { lines = [], scenes = [] } = this.recording ?? {};
    const written = this.recording ? [] : this.steps.map(({ detail }) => detail);
    return (this.#gist ??= gistOf(lines, scenes, [this.tutorialId ? this.title : '', ...written]));
  }
}
