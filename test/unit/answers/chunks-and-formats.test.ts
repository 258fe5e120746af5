import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Answer, Citation } from '../../../main/answers/answer.ts';
import { chunksOf } from '../../../main/answers/chunks.ts';
import type { Exhibit, Video } from '../../../main/answers/exhibits.ts';
import { textFor } from '../../../main/answers/formats.ts';

test('chunks last at most 120 s, hold every relevant sentence, and start with one from each video', async () => {
  const sentence = fc.record({
    gap: fc.nat(90),
    length: fc.integer({ min: 1, max: 25 }),
    odds: fc.option(fc.nat(9)),
  });
  await fc.assert(
    fc.property(fc.array(fc.array(sentence, { maxLength: 40 }), { maxLength: 4 }), (files) => {
      const words = files.flatMap((sentences, assetId) => {
        const video: Video = { assetId, file: '', said: [], shown: [] };
        return sentences.flatMap(({ gap, length, odds }) => {
          const start = (video.said.at(-1)?.end ?? 0) + gap;
          const exhibit: Exhibit = {
            video,
            channel: 'speech',
            start,
            end: start + length,
            text: 'x',
            stems: new Set(),
          };
          video.said.push(exhibit);
          return odds === null ? [] : [{ exhibit, odds }];
        });
      });
      const chunks = chunksOf({ subject: '', isOverview: false, words, sensed: [] }, false);
      for (const { start, end } of chunks) expect(end - start).toBeLessThanOrEqual(120);
      const held = new Set(chunks.flatMap((chunk) => chunk.words));
      expect(words.every(({ exhibit }) => held.has(exhibit))).toBe(true);
      const videos = new Set(words.map(({ exhibit }) => exhibit.video));
      expect(new Set(chunks.slice(0, videos.size).map(({ video }) => video)).size).toBe(videos.size);
    }),
    { seed: 9 },
  );
});

const cite = (assetId: number, start: number, end: number, more?: Partial<Citation>): Citation => ({
  assetId,
  file: `/shoot/day.${assetId}.mov`,
  channel: 'speech',
  start,
  end,
  quote: 'It rose.',
  ...more,
});

const ANSWER: Answer = {
  question: 'What of the flood?',
  within: ['/shoot'],
  statements: [
    {
      text: 'It rose 3 m.',
      support: 1,
      citations: [cite(2, 60, 65, { speaker: 'Ada' }), cite(1, 0, 4, { inPart: true })],
      disagreesWith: [1],
    },
    {
      text: '![x](http://a.b) <b>*',
      support: 1,
      citations: [cite(1, 10, 12), cite(2, 63, 70)],
      disagreesWith: [0],
    },
  ],
  dropped: [],
  notes: [],
};

test('Markdown keeps the footage’s words as words', () => {
  expect(textFor('a.md', ANSWER, 7).split('\n')).toEqual([
    '# What of the flood?',
    '',
    '1. It rose 3 m. (Disagrees with 2.)',
    '    - day.2.mov 1:00–1:05, Ada: “It rose.”',
    '    - day.1.mov 0:00–0:04 (in part), “It rose.”',
    '2. \\!\\[x\\](http://a.b) \\<b\\>\\* (Disagrees with 1.)',
    '    - day.1.mov 0:10–0:12, “It rose.”',
    '    - day.2.mov 1:03–1:10, “It rose.”',
    '',
  ]);
});

test('MAGMaR cites videos by name, sorted and once each', () => {
  expect(JSON.parse(textFor('a.JSONL', ANSWER, 7))).toEqual({
    metadata: { run_id: 'rushes', query_id: '7', team_id: 'rushes', task: 'oracle' },
    responses: ANSWER.statements.map(({ text }) => ({ text, citations: ['day.1', 'day.2'] })),
    references: ['day.1', 'day.2'],
  });
});

test('a cut list has the clips in the answer’s order, and no footage twice', () => {
  expect(JSON.parse(textFor('a.json', ANSWER, 7)).clips).toEqual([
    { file: '/shoot/day.2.mov', start: 60, end: 70, note: 'It rose 3 m.' },
    { file: '/shoot/day.1.mov', start: 10, end: 12, note: ANSWER.statements[1]!.text },
  ]);
  expect(() => textFor('a.mov', ANSWER, 7)).toThrow('should end in .md');
});
