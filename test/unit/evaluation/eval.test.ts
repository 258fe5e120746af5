import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scoreAnswers } from '../../../main/evaluation/scores.ts';
import { readAnswers, readQuestions } from '../../../main/evaluation/vue-tr-files.ts';
import { rushes } from '../../support/command-line.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

function saved(content: unknown): string {
  const path = join(scratch(), 'file.json');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

const question = (query_id: number, gt: unknown, more = {}) => ({
  query_id,
  video_id: 'v',
  query: 'q',
  gt,
  ...more,
});

function score(truth: unknown, predictions: unknown) {
  const questions = readQuestions(saved(truth));
  return scoreAnswers(questions, readAnswers(saved(predictions), questions));
}

describe('one query', () => {
  // A value v passes the thresholds up to v, so its area is v + 0.5, or v - 0.5 for IoU, which must exceed them.
  test.for<[string, number[][], number[][], (number | null)[]]>([
    ['a perfect answer', [[0, 8]], [[0, 8]], [100, 100, 99.5]],
    ['no overlap', [[0, 8]], [[9, 10]], [0.5, 0.5, 0]],
    ['half of it', [[0, 8]], [[0, 4]], [100, 50.5, 49.5]],
    ['answers are rounded outward', [[1, 5]], [[1.9, 4.1]], [100, 100, 99.5]],
    ['an empty answer has no precision', [[0, 8]], [[]], [null, 0.5, 0]],
    ['rightly nothing', [], [], [100, null, 99.5]],
    ['wrongly something', [], [[0, 1]], [0.5, null, 0]],
    ['a reversed range counts, but not for IoU', [[0, 8]], [[8, 0]], [100, 100, 0]],
    [
      'an unsorted answer loses overlap, but not for IoU',
      [
        [0, 4],
        [6, 10],
      ],
      [
        [6, 10],
        [0, 4],
      ],
      [50.5, 50.5, 99.5],
    ],
    [
      'true ranges may be in any order and overlap',
      [
        [6, 10],
        [0, 3],
        [2, 4],
      ],
      [
        [0, 4],
        [6, 10],
      ],
      [100, 100, 99.5],
    ],
  ])('%s', ([, gt, answer, [precision, recall, iou]]) => {
    const { overall } = score([question(1, gt)], [{ query_id: 1, answer }]);
    expect(overall).toEqual({ queries: 1, precision, recall, iou });
  });
});

test('the command prints each slice, and says what was left out', () => {
  const truth = [
    question(1, [[0, 8]], { duration: 700, query_format: 'Keyword ', query_modality: 'vision' }),
    question(2, [[0, 8]], { duration_category: 'short', query_format: 'keyword' }),
    question(3, [[0, 8]]),
  ];
  const predictions = `\ufeff[{"id": "1", "answer": [[0, 8]]},\r\n{"query_id": 2, "answer": []}]`;
  const { stdout, status } = rushes('eval', saved(truth), '--predictions', saved(predictions));
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.replace(/ +/g, ' ')),
  ).toEqual([
    'Queries Precision Recall IoU',
    'overall 2 100.00 50.25 49.75',
    'duration: short 1 - 0.50 0.00',
    'duration: medium 1 100.00 100.00 99.50',
    'format: keyword 2 100.00 50.25 49.75',
    'modality: vision 1 100.00 100.00 99.50',
    'Left out of precision, as nothing was found: 1.',
    'Left out of all figures, as they have no prediction: 1.',
  ]);
});

describe('bad input names its cause', () => {
  const [truth, answer] = [[question(1, [[0, 8]])], { query_id: 1, answer: [[0, 8]] }];

  test.for<[string, unknown, unknown]>([
    ['not valid JSON', '[{', [answer]],
    ['Expected a list of queries', {}, [answer]],
    ['holds no queries', truth, []],
    ['[0].gt: A range ends before it starts', [question(1, [[8, 0]])], [answer]],
    ['[0].gt: Expected a list of [start, end]', [{ ...answer, video_id: 'v', query: 'q' }], truth],
    ['[0].answer[0]: Expected [start, end]', truth, [{ query_id: 1, answer: [0, 8] }]],
    ['[0].answer[0][0]: Expected [start, end]', truth, [{ query_id: 1, answer: [['0:01', 8]] }]],
    ['query 1 twice', truth, [answer, answer]],
    ['query 2, which the ground truth lacks', truth, [{ ...answer, query_id: 2 }]],
  ])('%s', ([message, givenTruth, predictions]) => {
    expect(() => score(givenTruth, predictions)).toThrow(message);
  });

  test('before any video is indexed', () => {
    const [file, videos] = [saved(truth), scratch()];
    const complaint = (...args: string[]) => {
      const { status, stderr } = rushes('eval', file, '--library', scratch(), ...args);
      expect(status).toBe(2);
      return stderr;
    };
    expect(complaint()).toContain('--predictions or --videos');
    expect(complaint('--videos', videos)).toContain('named after a video_id, such as v');
    expect(complaint('--videos', videos, '-o', file)).toContain('replace the ground truth');
    for (const name of ['v.mp4', 'v.mov']) writeFileSync(join(videos, name), 'video');
    expect(complaint('--videos', videos)).toContain('Video v could be');
  });
});
