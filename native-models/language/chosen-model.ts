import type { Job } from '../../main/base/job.ts';
import type { LanguageChoice } from '../../main/base/language-choice.ts';
import { readSettings } from '../../main/base/settings.ts';
import type { LanguageModel } from './language-model.ts';

async function start(choice: LanguageChoice, job: Job): Promise<LanguageModel> {
  const { ServerModel } = await import('./server-model.ts');
  return ServerModel.connect(choice, undefined, job.signal);
}

/** The language model that the settings name at this moment. */
export class ChosenLanguageModel {
  /** Undefined if the user has set up none. Rejects with `model-unavailable` if theirs cannot be used. */
  async open(job: Job): Promise<LanguageModel | undefined> {
    const choice = readSettings().languageModel;
    return choice && start(choice, job);
  }
}
