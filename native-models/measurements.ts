import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import manifest from '../package.json' with { type: 'json' };
import { cacheFolder } from '../main/base/folders.ts';

// What has been timed on this computer, kept so that it is timed once.

const pathOf = (name: string) => cacheFolder('measurements', `${name}.json`);

/** A measurement holds only for the processor and the runtime that made it. */
const conditions = () => `${cpus()[0]?.model}; ONNX Runtime ${manifest.dependencies['onnxruntime-node']}`;

export function recall<Value>(name: string): Value | undefined {
  if (!existsSync(pathOf(name))) return undefined;
  const kept = JSON.parse(readFileSync(pathOf(name), 'utf8')) as { conditions: string; value: Value };
  return kept.conditions === conditions() ? kept.value : undefined;
}

export function remember<Value>(name: string, value: Value): Value {
  mkdirSync(dirname(pathOf(name)), { recursive: true });
  writeFileAtomic.sync(pathOf(name), JSON.stringify({ conditions: conditions(), value }));
  return value;
}

export function forgetMeasurements(): void {
  rmSync(cacheFolder('measurements'), { recursive: true, force: true });
}
