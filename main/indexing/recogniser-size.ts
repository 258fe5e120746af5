import { recall, remember } from '../../native-models/measurements.ts';
import { reportBusy } from '../base/job.ts';
import { readSettings, type SpeechSize } from '../base/settings.ts';
import { SAMPLE_RATE } from '../media/audio.ts';
import type { StageContext } from './stage.ts';

/** The larger recogniser is the default only where it runs at this many times real time. */
const LEAST_SPEED = 25;
/** How much longer small takes than base. It spares the download where small could not be fast enough. */
const SMALL_COST = 3;
const WINDOW_SECONDS = 30;
/** Thirty seconds of talk, as the recogniser's time depends on the number of words. */
const SCRIPT = Array.from({ length: 100 }, () => ' word');

export const automaticSize = (): SpeechSize | undefined => recall<SpeechSize>('speech-size');

/** Times real time, with every lane at work. */
export async function measureSpeed(size: SpeechSize, { models, job }: StageContext): Promise<number> {
  const recognise = await models.open(`speech-${size}`, job);
  reportBusy(job, 'Timing the speech recogniser');
  const samples = new Float32Array(WINDOW_SECONDS * SAMPLE_RATE);
  const onEachLane = (...scripts: string[][]) =>
    Promise.all(
      Array.from({ length: models.lanes }, () => recognise(scripts.map((script) => ({ samples, script })))),
    );
  await onEachLane([]);
  const began = performance.now();
  await onEachLane(SCRIPT, SCRIPT);
  return (2 * models.lanes * WINDOW_SECONDS) / ((performance.now() - began) / 1000);
}

async function measureSize(context: StageContext): Promise<SpeechSize> {
  if ((await measureSpeed('base', context)) < SMALL_COST * LEAST_SPEED)
    return remember('speech-size', 'base');
  if (!(await context.models.openIfAvailable('speech-small', context.job))) return 'base';
  return remember('speech-size', (await measureSpeed('small', context)) >= LEAST_SPEED ? 'small' : 'base');
}

const measuring = new WeakMap<StageContext['models'], Promise<SpeechSize>>();

/** The size that the user chose, or else the one that suits this computer, which is timed once. */
export async function recogniserFor(context: StageContext): Promise<SpeechSize> {
  const known = context.speechModel ?? readSettings().speechModel ?? automaticSize();
  if (known) return known;
  if (!measuring.has(context.models)) measuring.set(context.models, measureSize(context));
  return measuring.get(context.models)!;
}
