import { createHash } from 'node:crypto';
import { createReadStream, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { RushesError } from '../main/base/errors.ts';
import { cacheFolder } from '../main/base/folders.ts';
import { type Job, trackProgress } from '../main/base/job.ts';
import { acquireLock } from '../main/base/lock.ts';
import { readSettings } from '../main/base/settings.ts';
import { type Content, type ModelSource, type PublishedFile, sizeOf } from './catalogue/source.ts';
import { download } from './download.ts';

export type ModelFiles<Name extends string = string> = Record<Name, string>;

const HUB = 'https://huggingface.co';

export const downloadFolder = (source: ModelSource): string => cacheFolder('models', source.id);

/** The file in the user's models folder if it is there, and otherwise where its download belongs. */
function pathOf(source: ModelSource, name: string): string {
  const { modelsFolder } = readSettings();
  const own = modelsFolder && join(modelsFolder, source.id, name);
  return own && existsSync(own) ? own : join(downloadFolder(source), name);
}

/** Whether using the model would need no download. */
export const isOnThisComputer = (source: ModelSource): boolean =>
  Object.keys(source.files).every((name) => existsSync(pathOf(source, name)));

/** Whether `path` holds these bytes. A file is hashed once, and again if it changes. */
async function holds(path: string, { bytes, sha256 }: Content): Promise<boolean> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.size !== bytes) return false;
  const stamp = `${stats.ino} ${stats.mtimeMs}\n`;
  const record = cacheFolder('verified', sha256);
  if (existsSync(record) && readFileSync(record, 'utf8').includes(stamp)) return true;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), hash);
  if (hash.digest('hex') !== sha256) return false;
  mkdirSync(cacheFolder('verified'), { recursive: true });
  writeFileSync(record, stamp, { flag: 'a' });
  return true;
}

/** Whether `path` holds the published file or its stand-in. */
export const isIntact = async (path: string, file: PublishedFile): Promise<boolean> =>
  (await holds(path, file)) || (file.standIn !== undefined && (await holds(path, file.standIn)));

/** The paths of a model's verified files. What is not on this computer is downloaded first. */
export async function provideFiles<Name extends string>(
  source: ModelSource<Name>,
  job: Job,
  hub = HUB,
): Promise<ModelFiles<Name>> {
  const report = trackProgress(job, `Downloading ${source.title}`, sizeOf(source), 'bytes');
  const paths: Record<string, string> = {};
  let bytesBefore = 0;
  for (const [name, file] of Object.entries<PublishedFile>(source.files)) {
    const path = (paths[name] = pathOf(source, name));
    if (!(await isIntact(path, file))) {
      if (path !== join(downloadFolder(source), name)) {
        throw new RushesError(
          'model-unavailable',
          `${path} is not the file that ${source.id} published at revision ${source.revision}. Replace or remove it.`,
        );
      }
      using _lock = await acquireLock(`${path}.lock`, job);
      if (!(await isIntact(path, file))) {
        await download(`${hub}/${source.id}/resolve/${source.revision}/${name}`, path, {
          bytes: file.bytes,
          signal: job.signal,
          isWhole: (candidate) => holds(candidate, file),
          onProgress: (done) => report(bytesBefore + done),
        }).catch((error: Error) => {
          job.signal.throwIfAborted();
          throw new RushesError(
            'model-unavailable',
            `${source.title} could not be downloaded: ${error.message}.`,
          );
        });
      }
    }
    bytesBefore += file.bytes;
  }
  return paths as ModelFiles<Name>;
}
