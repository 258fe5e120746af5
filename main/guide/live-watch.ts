import type { Job } from '../base/job.ts';
import type { Demonstration } from './demonstration.ts';
import type { Follower } from './follower.ts';
import type { Guide } from './guide.ts';
import type { Hint } from './hint.ts';
import type { ScreenFrame } from './schemas.ts';
import { ScreenEye } from './screen-eye.ts';

/** Follows one window through one tutorial. It holds the latest frame, in memory, and writes only the progress. */
export class LiveWatch {
  readonly #guide: Guide;
  readonly #eye: ScreenEye;
  #following?: { demo: Demonstration; follower: Follower; reached: number };

  constructor(guide: Guide) {
    this.#guide = guide;
    this.#eye = new ScreenEye(guide.models);
  }

  /** Undefined if the frame shows nothing new. */
  async see(tutorialId: number, frame: ScreenFrame, job: Job): Promise<Hint | undefined> {
    const guide = this.#guide;
    const [before, sight] = [this.#eye.last, await this.#eye.see(frame, job)];
    if (!sight) return undefined;
    const demo = await guide.shelved(tutorialId, job);
    if (this.#following?.demo !== demo)
      this.#following = { demo, follower: await guide.follower(demo, false, job), reached: -1 };
    const { follower } = this.#following;
    // What the user has pressed or typed meanwhile counts for more than all that was seen before it.
    const { reached } = guide.library.tutorials.get(tutorialId).progress;
    if (reached !== this.#following.reached) follower.placeAt(reached);
    follower.see(sight, before);
    const hint = follower.hint();
    this.#following.reached = hint.current?.number ?? 0;
    guide.remember(demo, hint);
    return hint;
  }
}
