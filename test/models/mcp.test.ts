import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { CLI_PATH, rushesJson } from '../support/command-line.ts';
import { film, put, subRip } from '../support/library.ts';
import { scratchFolders } from '../support/scratch.ts';

const root = scratchFolders()();
const [library, file, talk, stranger] = ['library', 'footage/tea.mov', 'footage/talk.mov', 'private.mov'].map(
  (name) => join(root, name),
) as [string, string, string, string];
const SERVER = [CLI_PATH, 'mcp', '--library', library];
const LINES = [
  'First, fill the kettle with cold water and boil it.',
  'Next, put two spoons of tea leaves in the pot.',
  'Now pour the water over the leaves.',
  'Finally, wait four minutes and add milk.',
];
const TALK_LINES = 310;

const client = new Client({ name: 'test', version: '1' });

async function use(name: string, input: Record<string, unknown> = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const [part] = content;
  if (part?.type !== 'text') return part;
  if (isError) throw new Error(part.text);
  return JSON.parse(part.text);
}

beforeAll(async () => {
  film(file, 'green', 80);
  film(talk, 'blue', TALK_LINES / 2);
  film(stranger, 'red');
  put(
    file.replace('.mov', '.srt'),
    subRip(...LINES.map((text, n): [number, number, string] => [20 * n + 1, 20 * n + 6, text])),
  );
  const counting = Array.from({ length: TALK_LINES }, (_, n): [number, number, string] => [
    n / 2,
    n / 2 + 0.3,
    `${n}.`,
  ]);
  put(talk.replace('.mov', '.srt'), subRip(...counting));
  rushesJson('add', join(root, 'footage'), '--only', 'speech', '--library', library);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: SERVER,
      env: process.env as Record<string, string>,
    }),
  );
});
afterAll(() => client.close());

it('describes its tools, and marks those that change anything', async () => {
  const { tools } = await client.listTools();
  expect(
    tools.filter(({ description, inputSchema }) => !description || inputSchema.type !== 'object'),
  ).toEqual([]);
  expect(
    tools
      .filter(({ annotations }) => !annotations?.readOnlyHint)
      .map(({ name, annotations }) => [name, annotations!.destructiveHint]),
  ).toEqual([
    ['create_cut_list', false],
    ['append_to_cut_list', false],
    ['export_cut_list', true],
  ]);
});

it('goes from a search to a sequence, and replaces a file only when told to', async () => {
  const { moments } = await use('search', { query: '"tea leaves"' });
  expect(moments).toMatchObject([{ file, why: [expect.stringContaining('two spoons')] }]);
  const { id } = await use('create_cut_list', { name: 'Tea', clips: moments });
  await use('append_to_cut_list', { id, clips: [{ file, start: 60, end: 66, note: 'Milk' }] });
  expect(await use('list_cut_lists')).toMatchObject({ cutLists: [{ id, name: 'Tea' }] });
  expect((await use('get_cut_list', { id })).clips).toMatchObject([
    { start: moments[0].start },
    { note: 'Milk' },
  ]);

  const output = put(join(root, 'tea.xml'), 'Mine');
  await expect(use('export_cut_list', { id, output, editor: 'premiere' })).rejects.toThrow('exists');
  expect(readFileSync(output, 'utf8')).toBe('Mine');
  await use('export_cut_list', { id, output, editor: 'premiere', overwrite: true });
  expect(readFileSync(output, 'utf8')).toContain('<xmeml');

  await expect(use('export_cut_list', { id, output: join(root, 'notes'), format: 'csv' })).rejects.toThrow(
    'must end in .csv',
  );
  expect(existsSync(join(root, 'notes'))).toBe(false);
  const subtitles = { id, output: file.replace('.mov', '.srt'), format: 'srt', overwrite: true };
  await expect(use('export_cut_list', subtitles)).rejects.toThrow('own subtitles');
});

it('reads a file as words, as a screenplay and as a picture', async () => {
  expect(await use('list_footage')).toMatchObject({
    total: 2,
    files: [{ file: talk }, { file, seconds: 80 }],
  });
  expect((await use('transcript', { file, start: 20, end: 40 })).lines).toEqual([
    { start: 21, end: 26, text: LINES[1] },
  ]);
  expect((await use('screenplay', { file })).entries).toMatchObject(
    LINES.map((text) => ({ kind: 'dialogue', text })),
  );
  expect(await use('frame', { file, time: 3 })).toMatchObject({
    type: 'image',
    mimeType: 'image/jpeg',
    data: expect.stringMatching(/^\/9j\//),
  });
  await expect(use('frame', { file, time: 81 })).rejects.toThrow('the file lasts 80');
});

it('gives a long transcript in pages, each line once', async () => {
  const first = await use('transcript', { file: talk });
  const second = await use('transcript', { file: talk, start: first.nextStart });
  expect(second.nextStart).toBeUndefined();
  expect([...first.lines, ...second.lines].map(({ text }) => parseInt(text))).toEqual([
    ...Array(TALK_LINES).keys(),
  ]);
});

it('answers a question and checks a claim, with citations', async () => {
  const { statements } = await use('ask', { question: 'How much tea goes in the pot?', in: [file] });
  expect(statements[0].citations).toMatchObject([{ file, quote: expect.stringContaining('two spoons') }]);
  const { sentences } = await use('verify', {
    claim: 'Tea leaves go in the pot. The harbour is closed.',
    in: [file],
  });
  expect(sentences).toMatchObject([{ verdict: 'supported', citations: [{ file }] }, { verdict: 'silent' }]);
});

it('gives the next step of a tutorial', async () => {
  const guide = put(join(root, 'tea.md'), LINES.map((line, n) => `${n + 1}. ${line}\n`).join(''));
  rushesJson('tutorials', 'add', guide, '--library', library);
  expect((await use('list_tutorials')).tutorials).toHaveLength(1);
  expect(
    await use('next_step', { done: ['I boiled the kettle', 'I put tea leaves in the pot'] }),
  ).toMatchObject({ next: { number: 3 } });
});

it.each([
  ['frame', { file: stranger }],
  ['transcript', { file: stranger }],
  ['screenplay', { file: stranger }],
  ['search', { query: 'red', in: [stranger] }],
  ['create_cut_list', { name: 'x', clips: [{ file: stranger, start: 0, end: 1 }] }],
  ['ask', { question: 'What is red?', in: [stranger] }],
  ['verify', { claim: 'It is red.', in: [stranger] }],
  ['next_step', { recording: stranger }],
  ['next_step', { done: ['x'], tutorials: [stranger] }],
])('%s reads no file outside the library', async (name, input) => {
  await expect(use(name, input)).rejects.toThrow('is not in the library');
});

it('names what is wrong with a request, and goes on', async () => {
  await expect(use('search', { query: 'tea', example: { image: stranger } })).rejects.toThrow('example');
  await expect(use('transcript', { file: 'tea.mov' })).rejects.toThrow('absolute path');
  await expect(use('get_cut_list', { id: 99 })).rejects.toThrow(/cut list/i);
});

it('ends when its client goes', async () => {
  const server = spawn(process.execPath, SERVER, { stdio: ['pipe', 'ignore', 'inherit'] });
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});
