import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type Job, openedOnce, unwatchedJob } from '../../main/base/job.ts';

test('what is opened once is shared, and outlasts the cancelling of the job that asked first', async () => {
  let openings = 0;
  const open = openedOnce(({ signal }: Job) => sleep(5, ++openings, { signal }));
  const first = new AbortController();
  const asked = [open({ ...unwatchedJob, signal: first.signal }), open(unwatchedJob), open(unwatchedJob)];
  first.abort();
  expect(await Promise.allSettled(asked)).toMatchObject([{ status: 'rejected' }, { value: 2 }, { value: 2 }]);
  expect(await open(unwatchedJob)).toBe(2);
});

test('a failure to open is not kept', async () => {
  let openings = 0;
  const open = openedOnce(async () => (openings++ === 0 ? Promise.reject(new Error('No network')) : 'open'));
  await expect(open(unwatchedJob)).rejects.toThrow('No network');
  expect(await open(unwatchedJob)).toBe('open');
});
