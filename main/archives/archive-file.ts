import { createReadStream, createWriteStream, existsSync, rmSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import { acquireLock } from '../base/lock.ts';
import { validate } from '../base/validate.ts';
import { writeWhole } from '../base/write-whole.ts';
import { DATABASE_NAME, type Library, openLibrary } from '../library/library.ts';

// An archive is a library's database in gzip. The checksum tells damage, and migrations keep old ones readable.

const EXTENSION = '.rushes';
const SQLITE_HEADER = 'SQLite format 3\0';
const CHUNK_BYTES = 2 ** 20;

const labelSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('analysis'), folder: z.string(), savedInFolder: z.boolean() }),
  z.object({ kind: z.literal('backup'), settings: z.record(z.string(), z.unknown()) }),
]);
type Label = z.infer<typeof labelSchema>;

const fraction = z.object({ num: z.number(), den: z.number() });
const [index, number] = [z.int(), z.number()];
/** What goes into ffmpeg's filters, where text from someone else's file must not. */
const numbersOfMedia = z.object({
  duration: number,
  origin: number,
  video: z.object({ index, width: number, height: number, rate: fraction, pixelAspect: fraction }).optional(),
  audio: z.array(z.object({ index, channels: number, sampleRate: number })),
  subtitles: z.array(index).optional(),
});

const WRONG_KIND = {
  analysis: "it holds a folder's analysis, and is not a backup. Merge it instead",
  backup: 'it is a backup of a whole library. Restore it instead',
};

export interface Destination {
  output: string;
  replace: boolean;
}

/** Lends `work` an empty folder on the library's disk. What a killed run left there is cleared by the next. */
async function inWorkFolder<Result>(
  library: Library,
  { signal }: Job,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  using _lock = await acquireLock(join(library.folder, 'archive.lock'), { signal });
  const folder = join(library.folder, 'archive-in-progress');
  const clear = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  clear();
  using _clearing = { [Symbol.dispose]: clear };
  await mkdir(folder);
  return await work(folder);
}

function readWithProgress(path: string, task: string, job: Job) {
  const report = trackProgress(job, task, statSync(path).size, 'bytes');
  const stream = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  return stream.pause().on('data', () => report(stream.bytesRead));
}

/** Has `fill` make a library in the folder that it is given, and packs that. Returns the archive's size in bytes. */
export async function writeArchive(
  library: Library,
  { output, replace }: Destination,
  label: Label,
  job: Job,
  fill: (folder: string) => unknown,
): Promise<number> {
  if (extname(output).toLowerCase() !== EXTENSION)
    throw new RushesError('invalid-input', `The name ${output} must end in ${EXTENSION}.`);
  if (!replace && existsSync(output))
    throw new RushesError('invalid-input', `${output} exists. Choose another name, or use --replace.`);
  await writeWhole([output], (hidden) =>
    inWorkFolder(library, job, async (folder) => {
      await fill(folder);
      {
        using archive = openLibrary(folder);
        archive.copies.seal(label);
      }
      const packed = join(hidden, 'archive');
      await pipeline(
        readWithProgress(join(folder, DATABASE_NAME), 'Writing the file', job),
        // Vectors and thumbnails hold no repeats, so looking for any would only take time.
        createGzip({ strategy: constants.Z_RLE, chunkSize: CHUNK_BYTES }),
        createWriteStream(packed, { flush: true }),
        { signal: job.signal },
      );
      return [packed];
    }),
  );
  return statSync(output).size;
}

const refusal = (path: string, reason: string) =>
  new RushesError('invalid-input', `Cannot use ${path}: ${reason}.`);
const FOREIGN = 'it is not a file that Rushes saved';

async function unpack(path: string, to: string, job: Job): Promise<void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new RushesError('not-found', `${path} does not exist.`);
  if (!stats.isFile()) throw refusal(path, 'it is not a file');
  if (stats.size === 0) throw refusal(path, 'it is empty');
  async function* onlyADatabase(chunks: AsyncIterable<Buffer>) {
    let isFirst = true;
    for await (const chunk of chunks) {
      if (isFirst && chunk.toString('latin1', 0, SQLITE_HEADER.length) !== SQLITE_HEADER)
        throw refusal(path, FOREIGN);
      isFirst = false;
      yield chunk;
    }
  }
  try {
    await pipeline(
      readWithProgress(path, 'Checking the file', job),
      createGunzip({ chunkSize: CHUNK_BYTES }),
      onlyADatabase,
      createWriteStream(to),
      { signal: job.signal },
    );
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw refusal(path, 'it is cut short. Copy it again');
    if (code !== 'Z_DATA_ERROR') throw error;
    throw refusal(path, message.includes('header') ? FOREIGN : `it is damaged (${message}). Copy it again`);
  }
}

function openUnpacked(path: string, folder: string): Library {
  try {
    return openLibrary(folder);
  } catch (error) {
    throw refusal(path, ((error as Error).cause as Error).message);
  }
}

/** Checks the whole archive at `path`, and only then lends its library to `work`. */
export function readArchive<Kind extends Label['kind'], Result>(
  library: Library,
  { path, kind }: { path: string; kind: Kind },
  job: Job,
  work: (archive: Library, label: Extract<Label, { kind: Kind }>) => Promise<Result>,
): Promise<Result> {
  return inWorkFolder(library, job, async (folder) => {
    await unpack(path, join(folder, DATABASE_NAME), job);
    using archive = openUnpacked(path, folder);
    const label = labelSchema.safeParse(archive.copies.label()).data;
    if (!label) throw refusal(path, FOREIGN);
    if (label.kind !== kind) throw refusal(path, WRONG_KIND[label.kind]);
    for (const { media } of archive.copies.assets()) validate(numbersOfMedia, media, `Cannot use ${path}`);
    return await work(archive, label as Extract<Label, { kind: Kind }>);
  });
}
