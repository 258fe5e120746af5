import { expect, onTestFinished, test, vi } from 'vitest';
import { Pauses } from '../../../main/search/pauses.ts';

test('a chore waits for a long search and for quick ones in a row, and then goes on to its end', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  let steps = 0;
  const pauses = new Pauses(async () => ++steps < 3);
  const slow = Promise.withResolvers<void>();
  await pauses.after(Promise.resolve());
  const failing = pauses.after(slow.promise);
  await vi.advanceTimersByTimeAsync(5000);
  slow.reject(new Error('cancelled'));
  await expect(failing).rejects.toThrow('cancelled');
  for (let n = 0; n < 4; n++) {
    await vi.advanceTimersByTimeAsync(900);
    await pauses.after(Promise.resolve());
  }
  expect(steps).toBe(0);
  await vi.advanceTimersByTimeAsync(5000);
  expect(steps).toBe(3);
});
