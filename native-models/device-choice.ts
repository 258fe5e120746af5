import { availableParallelism } from 'node:os';
import { type Job, reportBusy } from '../main/base/job.ts';
import { type Device, readSettings } from '../main/base/settings.ts';
import { judgeDevice, runTrial, type Trial, type Verdict } from './device-trial.ts';
import type { Target } from './host/main.ts';
import { recall, remember } from './measurements.ts';
import { type ModelName, modelNamed } from './models.ts';
import { onCpu, type Placement, type Precision } from './runtime.ts';

export type Verdicts = Partial<Record<Device, Verdict>>;

const PLATFORM_DEVICES: Record<string, Device[]> = {
  'win32 x64': ['dml', 'webgpu'],
  'win32 arm64': ['dml', 'webgpu'],
  'darwin arm64': ['coreml', 'webgpu'],
  'linux x64': ['cuda', 'webgpu'],
};
const GPU_PRECISIONS: Precision[] = ['fp16', 'fp32'];
/** A device this slow at plain matrix products is not worth building a model for. */
const HOPELESS_SPEED_UP = 0.25;

/** How each device that has been tried did with a model or, if none is named, with the first small check. */
export const verdictsOn = (name?: ModelName): Verdicts => recall(`devices-${name ?? 'check'}`) ?? {};

function record(name: ModelName | undefined, device: Device, verdict: Verdict): void {
  remember(`devices-${name ?? 'check'}`, { ...verdictsOn(name), [device]: verdict });
}

/** The device failed in real use, so the model stays off it until the devices are tried again. */
export const rememberFailure = (name: ModelName, device: Device, problem: string): void =>
  record(name, device, { problem });

/** The devices whose verdict allows them, fastest first. One that the user chose need only be right. */
function usable(verdicts: Verdicts, leastSpeedUp: number) {
  const chosen = readSettings().device;
  return (Object.entries(verdicts) as [Device, Verdict][])
    .flatMap(([device, verdict]) => ('speedUp' in verdict ? [{ device, ...verdict }] : []))
    .filter(({ device, speedUp }) => (chosen ? device === chosen : speedUp > leastSpeedUp))
    .sort((a, b) => b.speedUp - a.speedUp);
}

const onDevice = (name: ModelName | undefined, device: Device, precision: Precision): Placement => ({
  device,
  precision,
  threads: availableParallelism(),
  batch: name && modelNamed(name).gpuBatch,
});

/** Where a model runs, by the settings and by what has been tried so far. */
export function currentPlacement(name: ModelName): Placement {
  const [best] = usable(verdictsOn(name), 1);
  return best ? onDevice(name, best.device, best.precision) : onCpu(availableParallelism());
}

async function tryDevices(model: Target['model'], devices: Device[], job: Job): Promise<void> {
  const cpu = onCpu(availableParallelism());
  let reference: Promise<Trial> | undefined;
  for (const device of devices.filter((candidate) => !verdictsOn(model?.name)[candidate])) {
    reportBusy(job, 'Trying the graphics card', device);
    const placements = GPU_PRECISIONS.map((precision) => onDevice(model?.name, device, precision));
    const onTheCpu = () => (reference ??= runTrial({ model, placement: cpu }, job.signal));
    record(model?.name, device, await judgeDevice(model, placements, onTheCpu, job.signal));
  }
}

/** Gives the first small check to this computer's devices that have not had it. */
export async function checkDevices(job: Job): Promise<void> {
  const chosen = readSettings().device;
  const devices = chosen ? [chosen] : (PLATFORM_DEVICES[`${process.platform} ${process.arch}`] ?? []);
  await tryDevices(
    undefined,
    devices.filter((device) => device !== 'cpu'),
    job,
  );
}

/** Tries the model on each device, once, and picks one that agrees with the CPU and is faster. */
export async function choosePlacement(model: NonNullable<Target['model']>, job: Job): Promise<Placement> {
  if (modelNamed(model.name).gpu) {
    await checkDevices(job);
    await tryDevices(
      model,
      usable(verdictsOn(), HOPELESS_SPEED_UP).map(({ device }) => device),
      job,
    );
  }
  return currentPlacement(model.name);
}
