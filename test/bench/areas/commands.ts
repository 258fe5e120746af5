import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type CommandName, dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { rushes } from '../../support/command-line.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { addFiles, realEvidence } from '../large-library.ts';

/** Each library's newest file is the one that is opened. */
const LIBRARIES: Record<string, [files: number, seconds: number][]> = {
  'Six files of 10 minutes': [[6, 600]],
  '300 hours, with one file of 10': [
    [870, 1200],
    [1, 36_000],
  ],
  '100,000 files of 10 s': [[100_000, 10]],
};
const QUERY = 'the government announced a new plan';

function subjectsIn(folder: string) {
  using library = openLibrary(folder);
  const assets = library.assets.all();
  const [{ id: assetId, paths }, first] = [assets.at(-1)!, assets[0]!];
  const [line] = library.evidence.of(assetId, 'speech');
  return { assetId, file: paths[0]!, line: line!.id, day: dirname(first.paths[0]!) };
}

type Subjects = ReturnType<typeof subjectsIn>;

/** What the window's panels ask for, once its process has its models. */
async function* panels(folder: string, { assetId, line, day }: Subjects): AsyncGenerator<Figure> {
  using workspace = new Workspace(folder);
  await dispatch('warmUp', {}, workspace, unwatchedJob);
  const calls: [string, CommandName, object][] = [
    ['Library: its status', 'status', {}],
    ['Library: its files', 'fileList', {}],
    ['Library: a folder', 'fileList', { filters: { in: [day] } }],
    ['Library: filtered', 'fileList', { filters: { name: 'c1' } }],
    ['Filters: their choices', 'filterChoices', {}],
    ['Results: more like this', 'search', { example: { assetId, time: 1 } }],
    ['Results: a filtered search', 'search', { query: QUERY, filters: { name: 'c1' }, quick: true }],
    ['Player: where the query fits', 'relevance', { query: QUERY, assetId }],
    ['Transcript: open', 'transcript', { file: assetId }],
    ['Transcript: the words of a range', 'exactWords', { file: assetId, start: 0, end: 9 }],
    ['Transcript: name a speaker', 'nameSpeaker', { file: assetId, line, name: 'Narrator' }],
    ['Transcript: correct a line', 'correctTranscript', { file: assetId, line, text: 'Good morning.' }],
    ['Results: a search after that', 'search', { query: QUERY, quick: true }],
    ['Screenplay: open', 'screenplay', { file: assetId }],
    ['Ask: an answer', 'ask', { question: 'What did the government announce?' }],
    ['Settings: disk use', 'diskUse', {}],
  ];
  for (const [name, command, input] of calls) {
    const seconds = await secondsTaken(async () =>
      structuredClone(await dispatch(command, input, workspace, unwatchedJob)),
    );
    yield { name: `  ${name}`, value: 1000 * seconds, unit: 'ms' };
  }
}

async function* commandLine(folder: string, { file, day }: Subjects): AsyncGenerator<Figure> {
  const empty = `${folder} empty`;
  mkdirSync(empty, { recursive: true });
  const commands = [
    ['status'],
    ['files'],
    ['disk'],
    ['doctor'],
    ['add'],
    ['relink', empty],
    ['first', file],
    ['retry'],
    ['transcript', file],
    ['speakers', file],
    ['screenplay', file],
    ['search', 'colour bars', '--limit', '10000'],
    ['verify', QUERY],
    ['remove', day],
  ];
  for (const command of commands) {
    const value = await secondsTaken(() => {
      // As a person reads it: laying out a long table is work too.
      const { status, stderr } = rushes(...command, '--library', folder);
      if (status !== 0) throw new Error(`rushes ${command[0]} failed: ${stderr}`);
    });
    yield { name: `  rushes ${command[0]}`, value, unit: 's' };
  }
}

async function* measure(folder: string) {
  const subjects = subjectsIn(folder);
  yield* panels(folder, subjects);
  yield* commandLine(folder, subjects);
}

export default async function* commands(scratch: string): AsyncIterable<Figure> {
  const real = await realEvidence(scratch);
  for (const [name, kinds] of Object.entries(LIBRARIES)) {
    const folder = join(scratch, name);
    {
      using library = openLibrary(folder);
      for (const [files, seconds] of kinds) addFiles(library, real, files, seconds);
    }
    console.log(`  ${name}`);
    yield* measure(folder);
  }
}
