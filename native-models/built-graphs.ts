import { closeSync, existsSync, fsyncSync, openSync, readdirSync, writeSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from '../main/base/folders.ts';
import { acquireLock } from '../main/base/lock.ts';
import type { ModelSource } from './catalogue/source.ts';
import type { Graph } from './graph/graph.ts';
import { Weights } from './graph/safetensors.ts';
import type { ModelFiles } from './model-files.ts';
import { openSession, type Placement, type Precision, type Session } from './runtime.ts';

/** Raise this when a graph is built differently, so that kept ones are not used. */
export const GRAPH_VERSION = 4;
/** Constants start on page boundaries, so that the runtime can map them and read only what it uses. */
const PAGE_BYTES = 65_536;

type Build = (graph: Graph, weights: Weights) => void;

async function write(path: string, weightsPath: string, precision: Precision, build: Build): Promise<void> {
  const { Graph } = await import('./graph/graph.ts');
  using weights = new Weights(weightsPath);
  const constantsPath = `${path}.data`;
  const constants = openSync(constantsPath, 'w');
  try {
    let end = 0;
    const graph = new Graph(precision, (bytes) => {
      const offset = bytes.length < PAGE_BYTES ? end : Math.ceil(end / PAGE_BYTES) * PAGE_BYTES;
      for (let done = 0; done < bytes.length;)
        done += writeSync(constants, bytes, done, undefined, offset + done);
      end = Math.ceil((offset + bytes.length) / 64) * 64;
      return { location: basename(constantsPath), offset };
    });
    build(graph, weights);
    fsyncSync(constants);
    // The graph appears last, so one that exists is whole.
    writeFileAtomic.sync(path, Buffer.from(graph.encode()));
  } finally {
    closeSync(constants);
  }
}

/** An older Rushes that is still running may hold one open, and then it stays. */
async function removeOlderVersions(folder: string): Promise<void> {
  const older = readdirSync(folder).filter((file) => Number(/-v(\d+)\.onnx/.exec(file)?.[1]) < GRAPH_VERSION);
  await Promise.allSettled(older.map((file) => rm(join(folder, file))));
}

/** Opens the graph called `part` of a model, building it from the publisher's weights the first time. */
export async function openGraph(
  {
    source,
    files,
    part,
    steady,
  }: { source: ModelSource; files: ModelFiles<'model.safetensors'>; part: string; steady?: true },
  placement: Placement,
  build: Build,
): Promise<Session> {
  const folder = `${source.id}-${source.revision.slice(0, 8)}`;
  const path = cacheFolder('graphs', folder, `${part}-${placement.precision}-v${GRAPH_VERSION}.onnx`);
  if (!existsSync(path)) {
    using _lock = await acquireLock(`${path}.lock`);
    if (!existsSync(path)) await write(path, files['model.safetensors'], placement.precision, build);
    await removeOlderVersions(dirname(path));
  }
  return openSession(path, placement, steady);
}
