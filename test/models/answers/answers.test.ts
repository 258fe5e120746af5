import { readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Answer, ProgressWith, Statement } from '../../../main/answers/answer.ts';
import { type CommandName, dispatch, type InputOf } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { type Job, unwatchedJob } from '../../../main/base/job.ts';
import { changeSettings } from '../../../main/base/settings.ts';
import { addEvidence } from '../../support/channel-fixtures.ts';
import { rushes } from '../../support/command-line.ts';
import { FLOOD, floodRecordings, recording } from '../../support/flood.ts';
import { put } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { type Asked, type Scripted, scriptedServer } from '../../support/scripted-server.ts';
import { shapesFilm } from '../../window/support/footage.ts';

const root = scratchFolders()();
const libraryFolder = join(root, 'library');
const workspace = new Workspace(libraryFolder);
const call = <Name extends CommandName>(name: Name, input: InputOf<Name>, job: Job = unwatchedJob) =>
  dispatch(name, input, workspace, job);

const { farmer, mayor, baker } = floodRecordings(join(root, 'words'));
const german = recording(join(root, 'words'), 'winzer', [
  'Der Hagel zerstörte 30 Weinberge im Tal.',
  'Die Ernte war verloren.',
]);
const shapes = join(root, 'shapes.mov');
const QUESTION = 'What did the interviewees say about the flood?';

const textsOf = ({ statements }: Answer) => statements.map(({ text }) => text);
const statementOn = ({ statements }: Answer, words: string) =>
  statements.filter(({ text }) => text.includes(words));
const placesOf = ({ citations }: Pick<Statement, 'citations'>) =>
  citations
    .filter(({ inPart }) => !inPart)
    .map(({ file, start }) => `${basename(file)} ${start}`)
    .sort();

beforeAll(async () => {
  shapesFilm(shapes, ['red circle', 'colour bars', 'blue square']);
  for (const args of [
    [join(root, 'words'), '--only', 'speech'],
    [shapes, '--only', 'picture'],
  ]) {
    const { status, stderr } = rushes('add', ...args, '--library', libraryFolder);
    if (status !== 0) throw new Error(stderr);
  }
});
afterEach(() => void changeSettings({ languageModel: null }));
afterAll(() => workspace[Symbol.dispose]());

describe('with no language model', () => {
  test('each fact stands once with all its sources, and a disagreement shows both sides', async () => {
    const answer = await call('ask', { question: QUESTION });
    expect(statementOn(answer, 'bridge').map(placesOf)).toEqual([['farmer.flac 20', 'mayor.flac 0']]);
    const [one, other] = statementOn(answer, 'homes');
    expect([one!.disagreesWith, other!.disagreesWith].flat().map((n) => answer.statements[n])).toEqual([
      other,
      one,
    ]);
    // Two subtitles are one sentence.
    expect(statementOn(answer, 'barn')[0]!.citations[0]).toMatchObject({
      start: 5,
      end: 14,
      quote: FLOOD.farmer.slice(1, 3).join(' '),
    });
    expect(textsOf(answer).join()).not.toMatch(/Good morning|Sourdough/);
  });

  test.each(['Who won the football match?', 'What happened at the airport?'])(
    'the footage does not answer: %s',
    async (question) => {
      expect(await call('ask', { question, save: true })).toEqual({
        question,
        statements: [],
        dropped: [],
        notes: [],
      });
    },
  );

  test('named files are summed up, and a persona steers the order', async () => {
    expect(textsOf(await call('ask', { question: 'Summarise this interview', in: [baker] })).sort()).toEqual(
      FLOOD.baker.toSorted(),
    );
    const firstFor = async (persona: string) =>
      textsOf(await call('ask', { question: QUESTION, in: [mayor], persona })).find((text) =>
        /school|cost/.test(text),
      );
    expect(await firstFor('A teacher who worries about children’s lessons at school')).toContain('school');
    expect(await firstFor('An insurer who must pay for the cost of repairs')).toContain('cost');
  });

  test('the picture answers too', async () => {
    const { statements } = await call('ask', { question: 'Is there a blue square?' });
    expect(statements.map(placesOf)).toEqual([['shapes.mov 7.5']]);
  });
});

describe('verify', () => {
  test.each([
    ['The bridge was shut after the flood.', 'supported', ['farmer.flac 20', 'mayor.flac 0']],
    ['The repairs will cost £2,000,000.', 'supported', ['mayor.flac 10']],
    ['Hail destroyed 30 vineyards in the valley.', 'supported', ['winzer.flac 0']],
    ['A red circle on a white background.', 'supported', ['shapes.mov 0']],
    ['Repairs after the flood will cost five million pounds.', 'contradicted', ['mayor.flac 10']],
    ['Several people were hurt in the flood.', 'contradicted', ['farmer.flac 25']],
  ])('%s is %s', async (claim, verdict, places) => {
    const { sentences, support } = await call('verify', { claim });
    expect(sentences[0]!.verdict).toBe(verdict);
    expect(placesOf({ citations: [...sentences[0]!.citations, ...sentences[0]!.against] })).toEqual(places);
    expect(support >= 0.5).toBe(verdict === 'supported');
  });

  test.each([
    'The stone bridge in Oxford was closed after the flood.',
    'The stone bridge was closed for 9 days after the flood.',
    'Hail destroyed no vineyards in the valley.',
    'A green circle on a white background.',
    'The queen opened a new airport.',
  ])('the footage is silent on: %s', async (claim) => {
    expect((await call('verify', { claim })).sentences[0]!.verdict).toBe('silent');
  });

  test('footage that disagrees with itself is shown on both sides', async () => {
    const [sentence] = (await call('verify', { claim: 'The flood destroyed forty homes.' })).sentences;
    expect(sentence).toMatchObject({
      verdict: 'supported',
      citations: [{ file: farmer }],
      against: [{ file: mayor }],
    });
  });

  test('words on the screen are evidence', async () => {
    const { library } = workspace;
    const path = join(root, 'titles.mov');
    const assetId = addEvidence(library, 'text', [
      { start: 2, end: 600, text: 'Harbour closed until March' },
    ]);
    library.assets.recordFile({ path, size: 1, modified: 1, assetId, failure: null });
    const [sentence] = (await call('verify', { claim: 'The harbour is closed until March.' })).sentences;
    expect(sentence).toMatchObject({
      verdict: 'supported',
      citations: [{ file: path, channel: 'text', start: 2, end: 62 }],
    });
  });

  test('bad input is refused', async () => {
    await expect(call('verify', { claim: '…' })).rejects.toThrow('no words');
    await expect(call('verify', { claim: 'on and '.repeat(200) })).rejects.toThrow('over 1000 characters');
    await expect(call('ask', { question: 'Why?', in: [join(root, 'none.mov')] })).rejects.toThrow(
      'not in the library',
    );
  });
});

describe('with a scripted language model', () => {
  type Evidence = { n: number; said?: string; english?: string; picture?: number }[];
  const claims = (...all: [claim: string, ...evidence: number[]][]) => ({
    claims: all.map(([claim, ...evidence]) => ({ claim, evidence })),
  });
  const itemOn = ({ material }: Asked, words: string) =>
    (material.evidence as Evidence).find(({ said }) => said?.includes(words))?.n ?? 0;
  const isRepair = ({ material }: Asked) => 'rejected' in material;

  async function askWith(
    script: (asked: Asked) => Scripted,
    input: Partial<InputOf<'ask'>> = {},
    pictures = false,
  ) {
    await using server = await scriptedServer(script, { pictures });
    changeSettings({ languageModel: server.choice });
    const progress: ProgressWith<Statement>[] = [];
    const job = { ...unwatchedJob, report: (step: ProgressWith<Statement>) => void progress.push(step) };
    return {
      ...(await call('ask', { question: QUESTION, in: [farmer], ...input }, job)),
      asked: server.asked,
      progress,
    };
  }

  test('a planted false claim is removed, and an invented citation never goes out', async () => {
    const answer = await askWith((asked) =>
      isRepair(asked)
        ? claims()
        : claims(
            ['The bridge was closed after the flood.', 99],
            ['A helicopter rescued the vicar from the church roof.', itemOn(asked, 'barn')],
            ['The flood destroyed 40 homes in 1998.', itemOn(asked, 'homes')],
            ['The army sent sandbags.', -1],
          ),
    );
    expect(answer.statements.map((statement) => [statement.text, ...placesOf(statement)])).toEqual([
      ['The bridge was closed after the flood.', 'farmer.flac 20'],
    ]);
    expect(answer.dropped.map(({ reason }) => reason)).toEqual([
      'The footage does not say this.',
      'The footage does not give “1998” here.',
      'It cites nothing that is in the footage.',
    ]);
  });

  test('a repair is checked like any claim, for at most four rounds', async () => {
    let year = 1990;
    const stubborn = await askWith((asked) =>
      claims([`The flood destroyed 40 homes in ${year++}.`, itemOn(asked, 'homes')]),
    );
    expect([stubborn.statements.length, stubborn.dropped.length, stubborn.asked.length]).toEqual([0, 4, 4]);
    const stuck = await askWith((asked) =>
      claims(['The flood destroyed 40 homes in 1998.', itemOn(asked, 'homes')]),
    );
    expect([stuck.statements.length, stuck.asked.length]).toEqual([0, 2]);
  });

  test('a contradiction is confirmed, and repaired with the hint', async () => {
    const path = recording(join(root, 'later'), 'ferry', [
      'At dawn the ferry was running.',
      'By noon the ferry was not running.',
    ]);
    rushes('add', path, '--only', 'speech', '--library', libraryFolder);
    const answer = await askWith(
      (asked) => {
        if (asked.wants.includes('contradict')) {
          return { contradict: !JSON.stringify(asked.material).match(/dawn|noon/), hint: 'Say when.' };
        }
        if (!isRepair(asked)) return claims(['The ferry was running.', 1], ['The ferry was not running.', 2]);
        const [{ claim }] = asked.material.rejected as [{ claim: string }];
        return claim.includes('not')
          ? claims(['The ferry was not running by noon.', 2])
          : claims(['The ferry was running at dawn.', 1]);
      },
      { question: 'Was the ferry running?', in: [path] },
    );
    expect(answer.dropped).toMatchObject([
      { reason: expect.stringMatching(/^It contradicts .* Say when\.$/) },
    ]);
    expect(JSON.stringify(answer.asked.find(isRepair)!.material.rejected)).toContain('Say when.');
    expect(textsOf(answer)).toHaveLength(2);
    expect(textsOf(answer).filter((text) => /dawn|noon/.test(text))).toHaveLength(1);
  });

  test.each([
    ['The stone bridge was shut after the flood.', true],
    ['The stone bridge was shut because of the flood.', false],
  ])('claims of one fact are merged, and "%s" may word it: %s', async (statement, isUsed) => {
    const answer = await askWith(
      (asked) => {
        if (asked.wants.includes('statement')) return { statement };
        if (asked.wants.includes('contradict')) return { contradict: true, hint: 'The numbers differ.' };
        const quoted = (asked.material.evidence as Evidence).filter(({ said }) => /bridge|homes/.test(said!));
        return claims(...quoted.map<[string, number]>(({ said, n }) => [said!, n]));
      },
      { in: [farmer, mayor], persona: 'A reporter' },
    );
    const bridge = statementOn(answer, 'bridge');
    expect(bridge.map(placesOf)).toEqual([['farmer.flac 20', 'mayor.flac 0']]);
    expect(bridge[0]!.text === statement).toBe(isUsed);
    expect(statementOn(answer, 'homes').map(({ disagreesWith }) => disagreesWith.length)).toEqual([1, 1]);
    expect(answer.asked[0]!.material).toMatchObject({ question: QUESTION, askedBy: 'A reporter' });
    expect(answer.progress.findLast(({ task }) => task === 'Reading footage')!.ready).toHaveLength(2);
  });

  test('where replies are malformed, the footage’s own sentences stand in', async () => {
    const answer = await askWith(() => 'Sure! Here are the facts:');
    expect(answer.notes).toEqual([
      expect.stringContaining('twice gave a reply that was not in the form asked for'),
    ]);
    expect(answer.statements.map(({ text, citations }) => text === citations[0]!.quote)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('another language is read with English beside it, if the translation is faithful', async () => {
    const answer = await askWith(
      (asked) =>
        asked.wants.includes('english')
          ? { english: ['The hail destroyed 30 vineyards in the valley.', 'The king has abdicated.'] }
          : claims(['Hail destroyed 30 vineyards.', 1]),
      { question: 'What did the hail do to the vineyards?', in: [german] },
    );
    expect((answer.asked[1]!.material.evidence as Evidence).map(({ english }) => english)).toEqual([
      'The hail destroyed 30 vineyards in the valley.',
      undefined,
    ]);
    expect(answer.statements).toMatchObject([
      { citations: [{ quote: 'Der Hagel zerstörte 30 Weinberge im Tal.' }] },
    ]);
  });

  test('a model that sees gets keyframes, and what it says of them is checked against the picture', async () => {
    const answer = await askWith(
      (asked) =>
        isRepair(asked)
          ? claims()
          : claims(['A red circle on a white background.', 1], ['A dog runs on a beach.', 1]),
      { question: 'Is there a red circle?', in: [shapes] },
      true,
    );
    expect(answer.asked[0]!.pictures).toBeGreaterThan(1);
    expect(answer.statements).toMatchObject([
      { text: 'A red circle on a white background.', citations: [{ channel: 'picture', start: 0 }] },
    ]);
    expect(answer.dropped).toMatchObject([{ reason: 'The picture does not show this.' }]);
  });
});

test('the command line answers in batches, and saves and exports answers', async () => {
  const run = (...args: (string | number)[]) => rushes(...args, '--library', libraryFolder);
  const script = put(
    join(root, 'script.txt'),
    '\ufeffNobody was hurt in the flood.\r\nThe queen opened a new airport.\r\n',
  );
  expect(run('verify', '--script', script, '--in', farmer).stdout).toMatch(
    /^SUPPORTED: Nobody.*\n.*farmer\.flac 0:25–0:29.*\nSILENT: The queen/,
  );
  const batch = put(
    join(root, 'batch.jsonl'),
    `${JSON.stringify({ id: 'q1', question: 'Summarise this', in: [baker] })}\n`,
  );
  expect(JSON.parse(run('ask', '--batch', batch, '--magmar').stdout)).toMatchObject({
    metadata: { query_id: 'q1' },
    references: ['baker'],
  });

  const { id } = await call('ask', { question: 'How are the loaves baked?', in: [baker], save: true });
  expect(await call('listAnswers', {})).toMatchObject([{ id, question: 'How are the loaves baked?' }]);
  const moved = baker.replace('baker', 'bakery');
  renameSync(baker, moved);
  run('add', moved, '--only', 'speech');
  run('answers', id!, '-o', join(root, 'bread.md'));
  expect(readFileSync(join(root, 'bread.md'), 'utf8')).toContain('bakery.flac 0:05–0:09');
  expect((await call('createCut', await call('cutOfAnswer', { id: id! }))).clips[0]).toMatchObject({
    file: moved,
    start: 5,
    end: 9,
  });
  await call('deleteAnswer', { id: id! });
  expect(run('answers', id!).stderr).toContain('no saved answer');
});
