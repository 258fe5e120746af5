import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Scores } from '../../main/evaluation/scores.ts';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';

const scratch = scratchFolders();

test('Rushes is scored on a folder of videos, and its saved predictions score the same', () => {
  const [videos, work] = [scratch(), scratch()];
  ffmpeg('-f', 'lavfi', '-i', 'color=gray:s=64x36:r=5:d=20', join(videos, '-talk.mp4'));
  writeFileSync(
    join(videos, '-talk.srt'),
    `1\n00:00:02,000 --> 00:00:05,000\nThe ferry leaves at dawn.\n\n2\n00:00:12,000 --> 00:00:16,000\nKnead the dough gently.\n`,
  );
  const [truth, output] = [join(work, 'truth.json'), join(work, 'predictions.json')];
  const questions = [
    { video_id: '-talk', query: '"knead the dough gently"', gt: [[12, 16]], query_format: 'phrase' },
    { video_id: '-talk', query: 'x'.repeat(9000), gt: [[2, 5]], query_format: 'sentence' },
    { video_id: 'removed', query: 'ferry', gt: [[2, 5]] },
  ];
  writeFileSync(truth, JSON.stringify(questions.map((question, query_id) => ({ query_id, ...question }))));

  const { problems, ...scores } = rushesJson<Scores & { problems: string[] }>(
    'eval',
    truth,
    '--videos',
    videos,
    '--only',
    'speech',
    '-o',
    output,
    '--library',
    scratch(),
  );
  expect(scores).toMatchObject({
    missing: 1,
    empty: 1,
    format: { phrase: { iou: 99.5 }, sentence: { iou: 0 } },
  });
  expect(problems).toEqual([expect.stringMatching(/^Query 1: .*too long/)]);
  expect(JSON.parse(readFileSync(output, 'utf8'))).toMatchObject([{ answer: [[12, 16]] }, { answer: [] }]);
  expect(rushesJson('eval', truth, '--predictions', output)).toEqual(scores);
  expect(readdirSync(videos).sort()).toEqual(['-talk.mp4', '-talk.srt']);
});
