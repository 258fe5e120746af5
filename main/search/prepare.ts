import { captionBank } from '../../native-models/caption-bank.ts';
import { READER, RERANKER } from '../../native-models/catalogue/weights.ts';
import { provideFiles } from '../../native-models/model-files.ts';
import type { Models } from '../../native-models/models.ts';
import { attempt, unwrap } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { openSoundNames } from './sound/sound-names.ts';

/**
 * Gets what only searches need, so that a library that has been indexed can be searched at once, and
 * offline. Returns what the user should know of anything that could not be had.
 */
export async function prepareSearch(library: Library, models: Models, job: Job): Promise<string[]> {
  const outcome = await attempt(async () => {
    if (library.analyses.serves('picture')) await captionBank(models, job);
    if (library.soundsAndLines.hasSound()) await openSoundNames(models, job);
    if (library.analyses.serves('speech'))
      for (const source of [RERANKER, READER]) await provideFiles(source, job);
  });
  if (!outcome.ok && outcome.error.code === 'model-unavailable') return [outcome.error.message];
  unwrap(outcome);
  return [];
}
