import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { unwatchedJob } from '../../../main/base/job.ts';
import { downloadFolder, provideFiles } from '../../../native-models/model-files.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
beforeEach(() => void vi.stubEnv('RUSHES_CACHE', scratch()));
afterEach(() => void vi.unstubAllEnvs());

const contentOf = (text: string) => ({
  bytes: text.length,
  sha256: createHash('sha256').update(text).digest('hex'),
});
const SOURCE = {
  title: 'Example',
  id: 'example/model',
  revision: 'r',
  licence: 'MIT',
  files: { model: { ...contentOf('original'), standIn: contentOf('stand-in') } },
};

/** What the model's file holds once it is provided, when this is on disk and the hub serves that. */
async function provided(onDisk: string, served: string): Promise<string> {
  mkdirSync(downloadFolder(SOURCE), { recursive: true });
  writeFileSync(join(downloadFolder(SOURCE), 'model'), onDisk);
  await using hub = createServer((_, response) => response.end(served)).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  const files = await provideFiles(
    SOURCE,
    unwatchedJob,
    `http://127.0.0.1:${(hub.address() as AddressInfo).port}`,
  );
  return readFileSync(files.model, 'utf8');
}

test('a stand-in on disk is used, and any other bytes are replaced by the download', async () => {
  expect(await provided('stand-in', 'original')).toBe('stand-in');
  expect(await provided('damaged', 'original')).toBe('original');
});

test('only the published bytes are taken from the hub', async () => {
  await expect(provided('damaged', 'stand-in')).rejects.toMatchObject({ code: 'model-unavailable' });
});
