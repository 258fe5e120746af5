import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { unwatchedJob } from '../../main/base/job.ts';
import { changeSettings } from '../../main/base/settings.ts';
import { RERANKER } from '../../native-models/catalogue/weights.ts';
import { checkDevices, currentPlacement, verdictsOn } from '../../native-models/device-choice.ts';
import { judgeDevice, runTrial } from '../../native-models/device-trial.ts';
import { HostProcess } from '../../native-models/host/host-process.ts';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { remember } from '../../native-models/measurements.ts';
import { provideFiles } from '../../native-models/model-files.ts';
import { onCpu } from '../../native-models/runtime.ts';
import { useOwnMeasurements } from '../support/own-measurements.ts';
import { scratchFolders } from '../support/scratch.ts';
import { skipBecause } from '../support/skip.ts';
import { cosine } from '../../native-models/vectors.ts';
import reference from './reference/values.json' with { type: 'json' };

const SOFTWARE_VULKAN = '/usr/lib/chromium/vk_swiftshader_icd.json';
const ABSENT_DEVICE = process.platform === 'darwin' ? 'dml' : 'coreml';
const { signal } = unwatchedJob;
const newFolder = scratchFolders();

beforeEach(() => useOwnMeasurements(newFolder()));
afterEach(() => {
  changeSettings({ device: null });
  vi.unstubAllEnvs();
});

describe.skipIf(
  skipBecause(
    !existsSync(SOFTWARE_VULKAN) &&
      "the WebGPU tests need Debian's chromium package, for its software Vulkan.",
  ),
)('WebGPU on software Vulkan', () => {
  beforeEach(() => void vi.stubEnv('VK_ICD_FILENAMES', SOFTWARE_VULKAN));

  test('is found to be right but slow, so the CPU is kept', async () => {
    await checkDevices(unwatchedJob);
    expect(verdictsOn().webgpu).toEqual({
      precision: expect.stringMatching(/^fp/) as string,
      speedUp: expect.any(Number) as number,
    });
    using pool = new ModelPool();
    await pool.open('picture', unwatchedJob);
    expect(currentPlacement('picture').device).toBe('cpu');
  });

  test('runs the shared transformer block as transformers does', async () => {
    using host = new HostProcess();
    const model = { name: 'reranker' as const, files: await provideFiles(RERANKER, unwatchedJob) };
    const [query, passage] = reference.pairs[0]!;
    const placement = { device: 'webgpu', precision: 'fp32', threads: 1 } as const;
    const [logit] = await host.ask<number[]>(
      { action: 'run', model, placement, inputs: [{ query, passage }] },
      300,
    );
    expect(logit).toBeCloseTo(reference.pairLogits[0]!, 2);
  });
});

test('a device whose output differs from the CPU’s is not kept', async () => {
  const right = await runTrial({ placement: onCpu(1) }, signal);
  const judge = (numbers: Float32Array) =>
    judgeDevice(undefined, [onCpu(1)], async () => ({ ...right, numbers }), signal);
  expect(await judge(right.numbers)).toHaveProperty('speedUp');
  expect(await judge(right.numbers.toReversed())).toEqual({ problem: "Its output differs from the CPU's." });
});

test('the fastest right device is chosen, unless the user chooses another', () => {
  remember('devices-picture', {
    cuda: { precision: 'fp16', speedUp: 9 },
    dml: { precision: 'fp16', speedUp: 3 },
    webgpu: { precision: 'fp32', speedUp: 0.5 },
    coreml: { problem: 'It crashed.' },
  });
  const placed = (device: string | null) => changeSettings({ device }) && currentPlacement('picture');
  expect(placed(null)).toMatchObject({ device: 'cuda', precision: 'fp16' });
  expect(placed('webgpu')).toMatchObject({ device: 'webgpu', precision: 'fp32' });
  expect(placed('cpu')).toMatchObject({ device: 'cpu', precision: 'int8' });
  expect(placed('coreml').device).toBe('cpu');
});

test('a device that fails later gives way to the CPU, and that is remembered', async () => {
  remember('devices-reranker', { [ABSENT_DEVICE]: { precision: 'int8', speedUp: 9 } });
  using pool = new ModelPool();
  const [query = '', passage = ''] = reference.pairs[0]!;
  expect(await (await pool.open('reranker', unwatchedJob))({ query, passage })).toBeCloseTo(
    reference.pairLogits[0]!,
    0,
  );
  expect(verdictsOn('reranker')[ABSENT_DEVICE]).toHaveProperty('problem');
});

describe('batches', () => {
  const pictures = Array.from({ length: 11 }, (_, picture) =>
    new Uint8Array(224 * 224 * 3).map((_, n) => ((n % 3) + 1) * picture * 23 + (n % 672) * (picture % 4)),
  );
  const embedAll = async (pool: ModelPool) => {
    const embed = await pool.open('picture', unwatchedJob);
    return Promise.all(pictures.map((picture) => embed(picture)));
  };
  const expectAsSingly = async (vectors: Float32Array[]) => {
    remember('devices-picture', {});
    using pool = new ModelPool();
    const singly = await embedAll(pool);
    for (const [n, vector] of vectors.entries()) {
      const cosines = singly.map((other) => cosine(vector, other));
      expect(cosines.indexOf(Math.max(...cosines))).toBe(n);
      expect(cosines[n]).toBeGreaterThan(0.9);
    }
  };
  const sizesAsked = () => {
    const ask = vi.spyOn(HostProcess.prototype, 'ask');
    onTestFinished(() => ask.mockRestore());
    return () =>
      ask.mock.calls.flatMap(([request]) => (request.action === 'run' ? request.inputs.length : []));
  };

  test('the frames that wait go to a device together, and each gets its own vector', async () => {
    // The processor stands in for the device: software Vulkan would take most of an hour.
    remember('devices-picture', { cpu: { precision: 'fp16', speedUp: 9 } });
    const sizes = sizesAsked();
    using pool = new ModelPool(1);
    const vectors = await embedAll(pool);
    expect(sizes()).toEqual([1, 8, 2]);
    expect(pool.appetiteFor('picture')).toBe(16);
    await expectAsSingly(vectors);
  });

  test('a batch that a device fails on is done by the processor', async () => {
    remember('devices-picture', { [ABSENT_DEVICE]: { precision: 'fp16', speedUp: 9 } });
    using pool = new ModelPool(1);
    await expectAsSingly(await embedAll(pool));
    expect(pool.appetiteFor('picture')).toBe(2);
  });
});

test('a host that hangs is killed, and the next request gets a new one', async () => {
  using host = new HostProcess();
  const request = { action: 'trial', placement: onCpu(1) } as const;
  await expect(host.ask(request, 0.001)).rejects.toMatchObject({ code: 'process-crashed' });
  expect(await host.ask(request, 60)).toBeInstanceOf(Float32Array);
});

const valgrind = process.arch === 'x64' && which.sync('valgrind', { nothrow: true });

test.skipIf(skipBecause(!valgrind && 'the test of int8 without VNNI needs valgrind on x86.'))(
  'int8 is right on a processor without VNNI',
  () => {
    // valgrind shows the program a processor that stops at AVX2.
    const script = `${import.meta.dirname}/reference/int8-sums.ts`;
    const output = execFileSync(valgrind as string, ['--tool=none', '--quiet', process.execPath, script], {
      encoding: 'utf8',
    });
    const { wholeBytes, layer, cosine: scanned } = JSON.parse(output) as Record<string, number>;
    expect(wholeBytes).toBeGreaterThan(0.4);
    expect(layer).toBeLessThan(0.01);
    expect(scanned).toBeCloseTo(1, 5);
  },
);
