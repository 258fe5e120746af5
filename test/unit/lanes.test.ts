import { expect, test } from 'vitest';
import type { HostProcess } from '../../native-models/host/host-process.ts';
import { Lanes, type Work } from '../../native-models/host/lanes.ts';

/** Work that doubles numbers, and notes where and in what batches. A negative one fails its batch. */
function doubling({ batch = 1, maySpread = () => true }: Partial<Work> = {}) {
  const [hosts, batches] = [new Set<HostProcess>(), [] as unknown[][]];
  const run = async (host: HostProcess, inputs: unknown[]) => {
    hosts.add(host);
    batches.push(inputs);
    if ((inputs as number[]).some((input) => input < 0)) throw new Error('negative');
    return (inputs as number[]).map((input) => 2 * input);
  };
  return { batch, maySpread, run, hosts, batches };
}

test('requests that wait are batched by model, in order', async () => {
  using lanes = new Lanes(1);
  const [many, single] = [doubling({ batch: 3 }), doubling()];
  const asked = [many, many, single, many, many, many, single].map((work, n) => lanes.ask(work, n));
  expect(await Promise.all(asked)).toEqual([0, 2, 4, 6, 8, 10, 12]);
  expect(many.batches).toEqual([[0], [1, 3, 4], [5]]);
  expect(single.batches).toEqual([[2], [6]]);
});

test('a failure costs its own batch alone', async () => {
  using lanes = new Lanes(1);
  const work = doubling({ batch: 2 });
  const outcomes = await Promise.allSettled([1, -1, 2, 3].map((input) => lanes.ask(work, input)));
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
});

test('work that may not spread waits for its lane, and holds no other work up', async () => {
  using lanes = new Lanes(3);
  const [kept, free] = [doubling({ maySpread: () => false }), doubling()];
  const asked = [kept, kept, kept, free, free].map((work, n) => lanes.ask(work, n));
  expect(free.batches).toHaveLength(2);
  expect(await Promise.all(asked)).toEqual([0, 2, 4, 6, 8]);
  expect([kept.hosts.size, free.hosts.size]).toEqual([1, 2]);
});
