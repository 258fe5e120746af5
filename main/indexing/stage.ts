import type { ModelPool } from '../../native-models/host/model-pool.ts';
import type { StageName } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import type { AudioChoice, Footage } from '../base/media-info.ts';
import type { SpeechSize } from '../base/settings.ts';
import type { Findings } from '../library/analyses.ts';

/** What the user asked for in this run. */
export interface StageChoices {
  speechModel?: SpeechSize;
}

export interface StageContext extends StageChoices {
  models: ModelPool;
  job: Job;
}

export interface LibraryFootage extends Footage {
  assetId: number;
  audioChoice?: AudioChoice;
}

/** How one channel's evidence is made. */
export interface Stage<Subject extends Footage = Footage> {
  channel: StageName;
  /** In words for the user: "Indexing picture". */
  task: string;
  /**
   * Names the model and the rules that would analyse this footage, or is undefined if it holds nothing for
   * this channel. Footage is analysed again when this changes. It is asked of every file at every run.
   * Another library's analysis is merged if the part before any "|" is the same, so that names no device or precision.
   */
  versionFor(footage: Subject, choices: StageChoices): string | undefined;
  /**
   * Findings in time order, from `from` seconds to the end. Starting at any `reached` that it yielded gives
   * what an unbroken run would have given from there.
   */
  analyse(footage: Subject, from: number, context: StageContext): AsyncIterable<Findings>;
}
