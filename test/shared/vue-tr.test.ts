import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Scores } from '../../main/evaluation/scores.ts';
import { rushesJson } from '../support/command-line.ts';
import { sharedPath } from '../support/shared.ts';

type Published = Record<string, { n: number; precision: number; recall: number; iou: number }>;

const TRUTH = { v1: 'VUE-TR_ground_truth.json', v2: 'VUE-TRv2_ground_truth.json' };
const expected = JSON.parse(readFileSync(sharedPath('data/vue-tr/expected_scores.json'), 'utf8')) as Record<
  string,
  Record<string, Published>
>;

test.for(
  Object.entries(TRUTH).flatMap(([set, truth]) =>
    Object.entries(expected[set]!).map(([system, published]) => ({ set, truth, system, published })),
  ),
)('$system on $set scores as the benchmark scores it', ({ set, truth, system, published }) => {
  const path = (name: string) => sharedPath('data/vue-tr', set, name);
  const { overall, duration, format, modality } = rushesJson<Scores>(
    'eval',
    path(truth),
    '--predictions',
    path(`results_${system}.json`),
  );
  const near = (value: number) => expect.closeTo(value, 3);
  expect({ overall, ...duration, ...format, ...modality }).toEqual(
    Object.fromEntries(
      Object.entries(published).map(([slice, { n, precision, recall, iou }]) => [
        slice,
        { queries: n, precision: near(precision), recall: near(recall), iou: near(iou) },
      ]),
    ),
  );
});
