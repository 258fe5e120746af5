import { createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';

interface DownloadOptions {
  bytes: number;
  signal: AbortSignal;
  isWhole: (path: string) => Promise<boolean>;
  onProgress: (bytesDone: number) => void;
}

const PARTIAL_CONTENT = 206;

const sizeOnDisk = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

async function fetchRest(url: string, partial: string, { signal, onProgress }: DownloadOptions) {
  const held = sizeOnDisk(partial);
  const response = await fetch(url, { signal, headers: held > 0 ? { range: `bytes=${held}-` } : {} });
  if (!response.ok)
    throw new Error(`${new URL(url).host} answered ${response.status} ${response.statusText}`);
  let done = response.status === PARTIAL_CONTENT ? held : 0;
  await pipeline(
    response.body!,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        yield chunk;
        onProgress((done += chunk.length));
      }
    },
    createWriteStream(partial, { flags: done > 0 ? 'a' : 'w' }),
  );
}

/** Downloads to `path`, which appears only when it is whole. A broken download goes on from where it stopped. */
export async function download(url: string, path: string, options: DownloadOptions): Promise<void> {
  const partial = `${path}.partial`;
  for (let held = sizeOnDisk(partial); held < options.bytes; held = sizeOnDisk(partial)) {
    const failure = await fetchRest(url, partial, options).catch((error: Error) => error);
    if (sizeOnDisk(partial) > held && !options.signal.aborted) continue;
    // `fetch` keeps the real reason, such as an unknown host, in the cause.
    throw failure?.cause instanceof Error ? failure.cause : (failure ?? new Error('the file ended early'));
  }
  if (!(await options.isWhole(partial))) {
    rmSync(partial);
    throw new Error('what arrived is not the published file');
  }
  renameSync(partial, path);
}
