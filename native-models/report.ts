import type { Job } from '../main/base/job.ts';
import { sizeOf } from './catalogue/source.ts';
import { checkDevices, choosePlacement, currentPlacement, verdictsOn } from './device-choice.ts';
import { forgetMeasurements } from './measurements.ts';
import { isOnThisComputer, provideFiles } from './model-files.ts';
import { type ModelName, modelNamed, MODELS } from './models.ts';

const NAMES = Object.keys(MODELS) as ModelName[];

/** Each model: what it is, whether it is here, and where it runs. Nothing is downloaded or timed. */
export const describeModels = () =>
  NAMES.map((name) => {
    const { purpose, source } = modelNamed(name);
    const { device, precision } = currentPlacement(name);
    const { title, id, licence } = source;
    return {
      name,
      purpose,
      title,
      id,
      licence,
      bytes: sizeOf(source),
      present: isOnThisComputer(source),
      device,
      precision,
      trials: verdictsOn(name),
    };
  });

/** Forgets every timing, and tries each device again with the models that are on this computer. */
export async function tryDevicesAgain(job: Job): Promise<void> {
  forgetMeasurements();
  await checkDevices(job);
  for (const name of NAMES) {
    const { gpu, source } = modelNamed(name);
    if (gpu && isOnThisComputer(source))
      await choosePlacement({ name, files: await provideFiles(source, job) }, job);
  }
}
