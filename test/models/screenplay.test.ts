import { copyFileSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { type CommandName, dispatch, type InputOf } from '../../main/api/commands.ts';
import { Workspace } from '../../main/api/workspace.ts';
import type { StageName } from '../../main/base/evidence.ts';
import { unwatchedJob } from '../../main/base/job.ts';
import { changeSettings } from '../../main/base/settings.ts';
import { overlapOf } from '../../main/time/ranges.ts';
import { filmedWith, landscape } from '../support/camera-moves.ts';
import { rushes } from '../support/command-line.ts';
import { conversationPath, LINE_SECONDS, putSubtitles } from '../support/conversations.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { scriptedServer } from '../support/scripted-server.ts';
import { lacks } from '../support/small-models.ts';

const root = scratchFolders()();
const [folder, interview, walk] = ['library', 'interview.mkv', 'walk.opus'].map((name) =>
  join(root, name),
) as [string, string, string];
const workspace = new Workspace(folder);
const call = <Name extends CommandName>(name: Name, input: InputOf<Name>) =>
  dispatch(name, input, workspace, unwatchedJob);

const add = (paths: string[], only: StageName[]) => call('add', { paths, only, speechModel: 'tiny' });
const entriesOf = async (file: string) => (await call('screenplay', { file })).entries;
const speakersOf = async (file: string) =>
  (await entriesOf(file)).flatMap((entry) => (entry.kind === 'dialogue' ? entry.speaker : []));
const shotsOf = async (file: string) => (await entriesOf(file)).filter((entry) => entry.kind === 'shot');

/** Each match as its file and the numbers of the first and last line's time that it takes. */
async function find(query: string) {
  const { moments } = await call('search', { query });
  const lineAt = (seconds: number) => Math.floor(seconds / LINE_SECONDS);
  return moments
    .map(({ file, start, end }) => `${basename(file)} ${lineAt(start + 0.5)}-${lineAt(end - 0.5)}`)
    .sort();
}

describe.skipIf(lacks('voice', 'speaker'))('the screenplay of an interview', () => {
  beforeAll(async () => {
    const bars = `smptebars=s=320x180,trim=end_frame=1,${filmedWith('still', 12)}`;
    const picture = `${bars}[a];${landscape(1)},${filmedWith('pan right', 4)}[b];[a][b]concat`;
    ffmpeg(
      '-i',
      conversationPath('interview'),
      '-filter_complex',
      picture,
      '-r',
      24,
      '-preset',
      'ultrafast',
      '-c:a',
      'copy',
      interview,
    );
    copyFileSync(conversationPath('walk'), walk);
    putSubtitles('interview', join(root, 'interview.srt'));
    putSubtitles('walk', join(root, 'walk.srt'));
    await add([interview, walk], ['picture', 'speech', 'voices', 'camera']);
  });
  afterAll(() => workspace[Symbol.dispose]());

  it('has its shots, and its speakers by their voices', async () => {
    expect(await shotsOf(interview)).toMatchObject([
      { start: 0, end: expect.closeTo(12, 0), text: expect.stringContaining('colour bars') },
      { move: 'pan right', size: expect.any(String) },
    ]);
    expect(await speakersOf(interview)).toEqual(['Speaker 1', 'Speaker 2', 'Speaker 1', 'Speaker 2']);
    expect(await find('panning shot')).toEqual(['interview.mkv 3-3']);
    expect(await find('tilt up')).toEqual([]);
  });

  it('finds by size the shots that the screenplay gives that size', async () => {
    const shot = (await shotsOf(interview))[0]!;
    const { moments } = await call('search', { query: `${shot.size} shot` });
    expect(Math.max(...moments.map((moment) => overlapOf(moment, shot)))).toBeGreaterThan(0.9 * shot.end);
  });

  it('knows a named voice in another file, and finds what each person says', async () => {
    expect(await find('Maria')).toEqual([]);
    await call('nameSpeaker', { file: interview, speaker: 'Speaker 1', name: 'Maria Lopez' });
    await call('nameSpeaker', { file: interview, speaker: 'Speaker 2', name: 'Tom' });
    expect(await speakersOf(walk)).toEqual(['Speaker 1', 'Maria Lopez', 'Speaker 1']);
    expect(await find('Maria')).toEqual(['interview.mkv 0-0', 'interview.mkv 2-2', 'walk.opus 1-1']);
    expect(await find('Maria talks about the harbour')).toEqual(['interview.mkv 0-0']);
    expect(await find('Tom talks about the harbour')).toEqual(['interview.mkv 1-1']);
    expect(await find('Maria mentions the lighthouse')).toEqual(['walk.opus 1-1']);
    expect(await find('Maria says "apple trees"')).toEqual([]);
    expect(await find('Tom, panning shot')).toEqual(['interview.mkv 3-3']);
  });

  it('gets action lines from a language model that sees pictures, once', async () => {
    onTestFinished(() => void changeSettings({ languageModel: null }));
    await expect(call('describeShots', { file: interview })).rejects.toThrow('none is set up');
    await using blind = await scriptedServer(() => ({}));
    changeSettings({ languageModel: blind.choice });
    await expect(call('describeShots', { file: interview })).rejects.toThrow('scripted does not');

    await using server = await scriptedServer(
      ({ pictures }) => (pictures === 2 ? 'No.' : { action: `Seen in\n${pictures}.` }),
      { pictures: true },
    );
    changeSettings({ languageModel: server.choice });
    expect(await call('describeShots', { file: interview })).toEqual({ written: 1, failed: 1 });
    renameSync(interview, `${interview}.away`);
    onTestFinished(() => renameSync(`${interview}.away`, interview));
    expect(await call('describeShots', { file: interview })).toEqual({ written: 1, failed: 0 });
    expect((await shotsOf(interview)).map(({ action }) => action)).toEqual(['Seen in 3.', 'Seen in 1.']);
  });

  it('keeps names through a correction, and through removing the file and adding it again', async () => {
    const { lines } = await call('transcript', { file: interview });
    await call('correctTranscript', {
      file: interview,
      line: lines[1]!.id,
      text: 'The port should be closed.',
    });
    await call('remove', { paths: [interview] });
    await add([interview], ['speech', 'voices']);
    await call('nameSpeaker', { file: interview, speaker: 'Tom', name: 'Thomas' });
    expect(await speakersOf(interview)).toEqual(['Maria Lopez', 'Thomas', 'Maria Lopez', 'Thomas']);
  });

  it('is printed and exported by the command line, never over footage', () => {
    const run = (...args: (string | number)[]) => rushes(...args, '--library', folder);
    expect(run('name', walk, 3, 'Bo', '--line').status).toBe(0);
    expect(run('speakers', walk).stdout).toMatch(/Speaker 1 +1 .*\nMaria Lopez +1 .*\nBo +1 /);
    expect(run('screenplay', walk, '--from', 4, '--to', 8).stdout).toBe(
      '00:00:04:00  Maria Lopez: We watched the storm from the top of the lighthouse.\n',
    );
    const output = join(root, 'walk.fountain');
    expect(run('screenplay', walk, '-o', output).status).toBe(0);
    expect(readFileSync(output, 'utf8')).toContain('@Bo\nNobody had');
    for (const precious of [interview, join(root, 'walk.srt')])
      expect(run('screenplay', walk, '--format', 'txt', '-o', precious)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('another name'),
      });
  });
});
