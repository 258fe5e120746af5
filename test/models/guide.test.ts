import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { ResultOf } from '../../main/api/commands.ts';
import { changeSettings } from '../../main/base/settings.ts';
import { rushes } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { film, libraryIn, put, subRip } from '../support/library.ts';
import { scratchFolders } from '../support/scratch.ts';
import { scriptedServer } from '../support/scripted-server.ts';

const scratch = scratchFolders();

const GRADE = [
  'Hello everybody, and welcome back to the channel.',
  'First, open the Color page and select your clip.',
  'Next, add a serial node by pressing Alt S.',
  'This video is sponsored by our partner, so use my discount code.',
  'Next, lower the shadows with the lift wheel.',
  'Finally, raise the saturation until the skin looks healthy.',
  'Thanks for watching, and see you in the next video.',
];
const SOUP =
  '# Soup\n\n1. Chop the onions\n2. Fry them in butter\n3. Pour in the stock\n4. Blend until smooth\n';
const TYRE = '- Loosen the wheel nuts\n- Jack up the car\n- Fit the spare tyre\n';

/** A silent recording with these lines as its subtitles, six seconds apart. */
function narrated(path: string, lines: string[], ...more: (string | number)[]): string {
  put(
    path.replace(/\w+$/, 'srt'),
    subRip(...lines.map((text, n): [number, number, string] => [6 * n, 6 * n + 4, text])),
  );
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    `anullsrc=r=8000:cl=mono:d=${6 * lines.length}`,
    ...more,
    '-metadata',
    `comment=${path}`,
    path,
  );
  return path;
}

function shelf() {
  const root = scratch();
  const [soup, tyre] = [put(join(root, 'soup.md'), SOUP), put(join(root, 'tyre.txt'), TYRE)];
  return { ...libraryIn(root), root, soup, tyre, grade: narrated(join(root, 'grade.flac'), GRADE) };
}

test('any file has steps and a next step, and joins neither the shelf nor the footage', async () => {
  const { call, library, folder, root, grade, soup, tyre } = shelf();
  const { steps } = await call('steps', { tutorial: grade });
  expect(steps.map(({ start, text }) => [start, text])).toEqual([
    [6, 'Open the Color page and select your clip'],
    [12, 'Add a serial node'],
    [24, 'Lower the shadows with the lift wheel'],
    [30, expect.stringMatching(/^Raise the saturation/)],
  ]);
  expect(steps[1]).toMatchObject({ end: 16, shortcuts: ['Alt+S'] });

  const work = narrated(join(root, 'work.flac'), [
    'I am chopping two onions.',
    'Now they fry in some butter.',
  ]);
  const requests = [
    { id: 'a', work, demos: [grade, soup, tyre] },
    { id: 'b', said: ['I’ve added a serial node'], demos: [grade, soup, tyre] },
    { id: 'c', said: ['I knitted the sleeves of a jumper'], demos: [grade, soup, tyre] },
    { id: 'd', work, demos: [join(root, 'gone.md')] },
  ];
  const batch = put(join(root, 'batch.jsonl'), requests.map((request) => JSON.stringify(request)).join('\n'));
  const answers = rushes('next', '--batch', batch, '--library', folder).stdout.trim().split('\n');
  expect(answers.map((line) => JSON.parse(line) as ResultOf<'next'>)).toMatchObject([
    {
      id: 'a',
      demo: soup,
      next: { number: 3, text: 'Pour in the stock' },
      why: expect.stringContaining('butter'),
    },
    { id: 'b', demo: grade, next: { number: 3, start: 24 } },
    { id: 'c', demo: null, next: null, done: false },
    { id: 'd', error: { code: 'not-found' } },
  ]);
  const output = join(root, 'grade.md');
  await call('exportGuide', { tutorial: grade, output });
  expect(readFileSync(output, 'utf8')).toContain('## 2. Add a serial node');
  expect([library.assets.all(), library.tutorials.all()]).toEqual([[], []]);
});

test('a tutorial with no steps left does not upset the choice among the others', async () => {
  const { call, soup } = shelf();
  const texts = ['# A\n\n1. Butter the toast\n2. Slice the onions', '# B\n\nWait.'];
  for (const text of texts) await call('addTutorial', { text });
  await call('editSteps', { tutorial: 2, edit: { kind: 'delete', step: 1 } });
  await call('addTutorial', { path: soup });
  const said = ['I fried the onions in butter', 'I poured in the stock'];
  expect((await call('next', { said })).demo).toBe(soup);
});

test('the whole history tells like steps apart, and allows going back', async () => {
  const { call, root } = shelf();
  const guide =
    '1. Sand the board\n2. Brush on varnish\n3. Drill the holes\n4. Brush on varnish\n5. Screw it to the wall';
  const demos = [put(join(root, 'board.md'), guide)];
  const after = (...said: string[]) => call('next', { said, demos });
  expect((await after('sanded the board', 'I varnished it')).next?.number).toBe(3);
  expect(
    (await after('sanded the board', 'I varnished it', 'holes drilled', 'I varnished it')).next?.number,
  ).toBe(5);
  expect((await after('holes drilled', 'I am sanding the board again')).next?.number).toBe(2);
  expect(await after('Lo he atornillado a la pared')).toMatchObject({ done: true, next: null });
  const unsure = await after('I varnished it');
  expect([unsure.next?.number, unsure.alternatives[0]?.next?.number]).toEqual([3, 5]);
});

test('a camera’s view with no words is placed among written steps', async () => {
  const { call, root } = shelf();
  const demos = [put(join(root, 'paint.md'), '1. Paint it red\n2. Paint it blue\n3. Paint it yellow')];
  const { next } = await call('next', { work: film(join(root, 'wall.mp4'), 'blue'), demos });
  expect(next?.number).toBe(3);
});

test('a shelved tutorial is out of footage search, and its edits outlast re-indexing, moving and removal', async () => {
  const { call, root, grade, library } = shelf();
  await call('add', { paths: [grade], only: ['speech'] });
  const found = async (within?: string[]) =>
    (await call('search', { query: '"serial node"', in: within })).moments.length;
  const { id: tutorial } = await call('addTutorial', { path: grade });
  expect([await found(), await found([root]), await found([grade])]).toEqual([0, 0, 1]);
  expect((await call('browse', {})).total).toBe(0);

  await call('setProgress', { tutorial, reached: 3 });
  await call('editSteps', { tutorial, edit: { kind: 'merge', step: 1 } });
  await call('editSteps', { tutorial, edit: { kind: 'rename', step: 2, text: 'Crush the blacks' } });
  await expect(call('editSteps', { tutorial, edit: { kind: 'split', step: 2, at: 99 } })).rejects.toThrow(
    /between 24/,
  );
  await call('remove', { paths: [grade] });
  const moved = join(root, 'moved.flac');
  for (const kind of ['flac', 'srt']) renameSync(join(root, `grade.${kind}`), join(root, `moved.${kind}`));
  await call('add', { paths: [moved], only: ['speech'] });
  expect((await call('steps', { tutorial: moved })).steps).toMatchObject([
    { start: 6, end: 16 },
    { text: 'Crush the blacks' },
    {},
  ]);
  expect(await call('next', { demos: [tutorial], resume: true })).toMatchObject({ current: { number: 2 } });

  const output = join(root, 'markers.txt');
  await call('exportGuide', { tutorial, output, editor: 'avid' });
  expect(readFileSync(output, 'utf8')).toMatch(/01:00:24:00\t.*2\. Crush the blacks/);
  await expect(call('exportGuide', { tutorial, output: moved })).rejects.toThrow(/Choose another name/);
  await call('removeTutorial', { tutorial });
  expect([await found(), library.tutorials.all()]).toEqual([1, []]);
});

test('chapter marks in the file give the steps, and an unreadable file leaves nothing behind', async () => {
  const { call, root, library } = shelf();
  const chapter = (title: string, n: number) =>
    `[CHAPTER]\nTIMEBASE=1/1\nSTART=${14 * n}\nEND=${14 * n + 14}\ntitle=${title}\n`;
  const marks = put(
    join(root, 'marks.txt'),
    `;FFMETADATA1\n${['Intro', 'Nodes', 'The look'].map(chapter).join('')}`,
  );
  const { id } = await call('addTutorial', {
    path: narrated(join(root, 'marked.mka'), GRADE, '-i', marks, '-c:a', 'flac'),
  });
  expect((await call('steps', { tutorial: id })).steps).toMatchObject([
    { text: 'Nodes', start: 14 },
    { text: 'The look', start: 28 },
  ]);
  await call('removeTutorial', { tutorial: id });
  await expect(call('addTutorial', { path: put(join(root, 'broken.mp4')) })).rejects.toThrow(/broken\.mp4/);
  expect([library.assets.sources(), library.assets.all()]).toEqual([[], []]);
});

test('"How do I…?" lands on the step, and a language model is heard only where it keeps to the tutorial', async () => {
  const { call, soup, tyre } = shelf();
  const { id } = await call('addTutorial', { path: soup });
  await call('addTutorial', { path: tyre });
  const ask = (question: string) => call('findStep', { question, explain: true });
  expect((await ask('How do I lift the car?')).found[0]).toMatchObject({
    title: 'tyre',
    step: { number: 2 },
  });
  expect(await ask('How do I remove background noise?')).toEqual({ found: [] });

  let answer = 'Fry the onions in butter.';
  await using server = await scriptedServer(({ instructions, material }) => {
    if (instructions.includes('title'))
      return { title: JSON.stringify(material).includes('stock') ? 'Add the stock' : 'Garnish with parsley' };
    if (!instructions.includes('question')) return { hint: answer };
    const { steps } = material as { steps: { number: number; words: string }[] };
    return { answer, step: steps.find(({ words }) => words.includes('butter'))!.number };
  });
  changeSettings({ languageModel: server.choice });
  onTestFinished(() => void changeSettings({ languageModel: null }));
  const advise = async () =>
    (await call('next', { said: ['chopped the onions'], demos: [id], explain: true })).advice;
  expect([await advise(), (await ask('What do I fry the onions in?')).answer?.text]).toEqual([
    answer,
    answer,
  ]);
  answer = 'Fry them in butter for 20 minutes.';
  expect([await advise(), (await ask('What do I fry the onions in?')).answer]).toEqual([
    undefined,
    undefined,
  ]);

  await call('steps', { tutorial: id, reword: true });
  const { steps } = await call('steps', { tutorial: id });
  expect(steps.map(({ text }) => text)).toEqual([
    'Chop the onions',
    'Fry them in butter',
    'Add the stock',
    'Blend until smooth',
  ]);
});
