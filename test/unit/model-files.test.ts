import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type Progress, unwatchedJob } from '../../main/base/job.ts';
import { changeSettings } from '../../main/base/settings.ts';
import { downloadFolder, isOnThisComputer, provideFiles } from '../../native-models/model-files.ts';
import { MODELS } from '../../native-models/models.ts';
import { runtime } from '../../native-models/runtime.ts';
import { scratchFolders } from '../support/scratch.ts';

const newFolder = scratchFolders();
const BYTES = Buffer.from(Array.from({ length: 300_000 }, (_, n) => (n * n) % 251));
const source = {
  title: 'Test model',
  id: 'maker/model',
  revision: 'abc',
  licence: 'MIT',
  files: { weights: { bytes: BYTES.length, sha256: createHash('sha256').update(BYTES).digest('hex') } },
};

type Reply = (response: ServerResponse, from: number) => void;
const whole: Reply = (response, from) => response.writeHead(from > 0 ? 206 : 200).end(BYTES.subarray(from));
const broken: Reply = (response, from) => {
  response.writeHead(from > 0 ? 206 : 200, { 'content-length': BYTES.length - from });
  response.write(BYTES.subarray(from, from + 100_000), () => setTimeout(() => response.destroy(), 200));
};
const refused: Reply = (response) => response.writeHead(403).end();

/** A hub that gives these replies in turn, and notes where each request asked to start. */
async function hubThat(...replies: Reply[]) {
  const starts: number[] = [];
  const server = createServer((request, response) => {
    starts.push(Number(/\d+/.exec(request.headers.range ?? '0')![0]));
    (request.url === '/maker/model/resolve/abc/weights' ? (replies.shift() ?? refused) : refused)(
      response,
      starts.at(-1)!,
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    starts,
    provide: (job = unwatchedJob) => provideFiles(source, job, url),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

beforeEach(() => void vi.stubEnv('RUSHES_CACHE', newFolder()));
afterEach(() => {
  changeSettings({ modelsFolder: null });
  vi.unstubAllEnvs();
});

test('a model downloads once, with progress, and then needs no network', async () => {
  using hub = await hubThat(whole);
  const steps: Progress[] = [];
  const [{ weights }] = await Promise.all([
    hub.provide({ ...unwatchedJob, report: (step) => steps.push(step) }),
    hub.provide(),
  ]);
  expect(readFileSync(weights).equals(BYTES)).toBe(true);
  expect(await hub.provide()).toEqual({ weights });
  expect(hub.starts).toEqual([0]);
  expect(steps.at(-1)).toMatchObject({
    task: 'Downloading Test model',
    done: BYTES.length,
    total: BYTES.length,
  });
});

test('a broken download goes on from where it stopped, in the same run or a later one', async () => {
  using hub = await hubThat(broken, refused, broken, whole);
  await expect(hub.provide()).rejects.toMatchObject({
    code: 'model-unavailable',
    message: expect.stringContaining('403') as string,
  });
  expect(isOnThisComputer(source)).toBe(false);
  expect(readFileSync((await hub.provide()).weights).equals(BYTES)).toBe(true);
  expect(hub.starts).toEqual([0, 100_000, 100_000, 200_000]);
});

test('a server that ignores the range starts the file again', async () => {
  using hub = await hubThat(broken, (response) => whole(response, 0));
  expect(readFileSync((await hub.provide()).weights).equals(BYTES)).toBe(true);
});

test('wrong bytes are never used or kept, and a damaged download is replaced', async () => {
  using hub = await hubThat((response) => response.end(Buffer.alloc(BYTES.length)), whole, whole);
  await expect(hub.provide()).rejects.toThrow('not the published file');
  const { weights } = await hub.provide();
  writeFileSync(weights, Buffer.alloc(BYTES.length));
  expect(readFileSync((await hub.provide()).weights).equals(BYTES)).toBe(true);
});

test("the user's folder is used first, is checked, and is never written to", async () => {
  using hub = await hubThat();
  const modelsFolder = newFolder();
  const own = join(modelsFolder, source.id, 'weights');
  mkdirSync(join(modelsFolder, source.id), { recursive: true });
  writeFileSync(own, BYTES);
  changeSettings({ modelsFolder });
  expect(await hub.provide()).toEqual({ weights: own });
  writeFileSync(own, 'another model');
  await expect(hub.provide()).rejects.toThrow(`${own} is not the file`);
  expect(readFileSync(own, 'utf8')).toBe('another model');
  expect([hub.starts, existsSync(downloadFolder(source))]).toEqual([[], false]);
});

test('every model is pinned to a revision, under a licence that allows commercial use', () => {
  for (const { source } of Object.values(MODELS)) {
    expect(source.revision).toMatch(/^[0-9a-f]{40}$/);
    expect(source.licence).toMatch(/^(Apache-2\.0|MIT|CC-BY-4\.0)\b/);
  }
});

test("the runtime's telemetry is switched off before it loads", () => {
  vi.stubEnv('ORT_DISABLE_TELEMETRY', undefined);
  runtime();
  expect(process.env.ORT_DISABLE_TELEMETRY).toBe('1');
});
