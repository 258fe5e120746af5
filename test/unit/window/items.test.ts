import { expect, test } from 'vitest';
import { toItems } from '../../../renderer/results/items.ts';

const moment = (start: number, end: number) => ({
  assetId: 1,
  file: '/a.mov',
  online: true,
  start,
  end,
  reasons: [],
});

test('moments that start together are different cards, and a card outlasts a change of its end', () => {
  const [line, passage] = toItems([moment(7, 8), moment(7, 10)]);
  expect(line!.id).not.toBe(passage!.id);
  expect(toItems([moment(7, 9)])[0]!.id).toBe(line!.id);
});
