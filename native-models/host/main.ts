// A process that runs models for its parent, one request at a time. If a driver crashes it, only it is lost.
import { attempt } from '../../main/base/errors.ts';
import { collectMessages } from '../../main/base/memory.ts';
import type { ModelFiles } from '../model-files.ts';
import type { LoadedModel } from '../model.ts';
import { type ModelName, modelNamed } from '../models.ts';
import type { Placement } from '../runtime.ts';
import { loadDeviceCheck } from './device-check.ts';

/** A model and where it runs. Without a model, it is the small check that any device must pass first. */
export interface Target {
  model?: { name: ModelName; files: ModelFiles };
  placement: Placement;
}

export type Request = Target & ({ action: 'run'; inputs: unknown[] } | { action: 'trial' });

const loaded = new Map<string, LoadedModel<unknown, unknown>>();

async function serve(request: Request): Promise<unknown> {
  const { model, placement } = request;
  const key = JSON.stringify([model?.name, placement]);
  if (!loaded.has(key)) {
    loaded.set(
      key,
      await (model ? modelNamed(model.name).load(model.files, placement) : loadDeviceCheck(placement)),
    );
  }
  const ready = loaded.get(key)!;
  if (request.action === 'trial') return ready.trial!();
  return ready.runTogether?.(request.inputs) ?? [await ready.run(request.inputs[0])];
}

process.on('message', (request: Request) => {
  void attempt(() => serve(request)).then((outcome) => {
    if (process.connected) process.send!(outcome);
    setImmediate(collectMessages);
  });
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group; the parent decides what it means.
process.on('SIGINT', () => {});
