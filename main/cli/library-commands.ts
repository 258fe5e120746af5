import type { Command } from 'commander';
import { RushesError } from '../base/errors.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { counted, megabytes, printable, table } from './format.ts';
import { describeAssets, describeProblem, describeStatus, describeTranscript } from './library-wording.ts';
import { inSession, type Session, userPath, warn } from './session.ts';

async function add(session: Session, input: object): Promise<void> {
  const result = await session.call('add', input);
  for (const line of [
    ...result.failures.map(describeProblem),
    ...result.unavailable.map(({ reason }) => reason),
    ...result.notes,
  ])
    warn(printable(line));
  session.show(result, ({ assets, indexed }) => `${counted(assets, 'file')}, ${indexed} newly indexed.`);
  if (result.hasFailed) process.exitCode = 1;
}

function registerFootageCommands(program: Command): void {
  program
    .command('add')
    .description('index files and folders; with none, look again at all and finish what is left')
    .argument('[paths...]')
    .option('--only <channels>', 'any of picture,speech,sound,text,voices,camera', (list) =>
      list.split(',').map((name) => name.trim()),
    )
    .option('--speech-model <size>', 'tiny, base or small')
    .action(
      inSession((session, paths: string[], options: object) =>
        add(session, { paths: paths.map(userPath), ...options }),
      ),
    );

  program
    .command('watch')
    .description('keep the library indexed as its folders change, until interrupted')
    .action(
      inSession(async (session) => {
        await session.call('watch', {});
      }),
    );

  program
    .command('status')
    .description('show folders and drives, how far indexing has come, and what failed')
    .action(inSession(async (session) => session.show(await session.call('status', {}), describeStatus)));

  program
    .command('files')
    .description('list the footage in the library')
    .argument('[folder]')
    .action(
      inSession(async (session, folder?: string) =>
        session.show(await session.call('browse', { folder: folder && userPath(folder) }), describeAssets),
      ),
    );

  program
    .command('relink')
    .description('find offline footage in a folder or file, by its content')
    .argument('<path>')
    .action(
      inSession(async (session, path: string) =>
        session.show(
          await session.call('relink', { to: userPath(path) }),
          ({ relinked, stillOffline }) =>
            `Relinked ${counted(relinked, 'file')}; ${stillOffline} still offline.`,
        ),
      ),
    );

  program
    .command('remove')
    .description('take files and folders out of the library, leaving them on the disk')
    .argument('<paths...>')
    .action(
      inSession(async (session, paths: string[]) =>
        session.show(
          await session.call('remove', { paths: paths.map(userPath) }),
          ({ removed }) => `Removed ${counted(removed, 'file')} from the library.`,
        ),
      ),
    );

  program
    .command('disk')
    .description('show how much room the library and the cache take')
    .action(
      inSession(async (session) =>
        session.show(await session.call('diskUse', {}), (use) =>
          table(
            ['', 'Size', 'Folder'],
            Object.entries(use).map(([name, { bytes, folder }]) => [name, megabytes(bytes), folder]),
          ),
        ),
      ),
    );
}

function registerQueueCommands(program: Command): void {
  program
    .command('pause')
    .description('pause indexing, in every process')
    .action(
      inSession(async (session) =>
        session.show(await session.call('pause', {}), () => 'Paused. To go on: rushes resume'),
      ),
    );

  program
    .command('resume')
    .description('let paused indexing go on')
    .action(inSession(async (session) => session.show(await session.call('resume', {}), () => 'Resumed.')));

  program
    .command('gentle')
    .description('index slowly, leaving the computer to your editor')
    .addArgument(program.createArgument('<state>').choices(['on', 'off']))
    .action(
      inSession(async (session, state: string) =>
        session.show(await session.call('gentle', { on: state === 'on' }), () => `Gentle mode is ${state}.`),
      ),
    );

  program
    .command('first')
    .description('move files to the front of the queue')
    .argument('<files...>')
    .action(
      inSession(async (session, files: string[]) =>
        session.show(
          await session.call('prioritise', { files: files.map(userPath) }),
          () => 'Moved to the front.',
        ),
      ),
    );

  program
    .command('retry')
    .description('index again what failed, in these files and folders or anywhere')
    .argument('[paths...]')
    .action(
      inSession(async (session, typed: string[]) => {
        const paths = typed.map(userPath);
        await session.call('retry', { paths });
        await add(session, { paths });
      }),
    );
}

/** The id of the line that `rushes transcript` prints with this number. */
export async function lineNumbered(session: Session, file: string, number: string): Promise<number> {
  const { lines } = await session.call('transcript', { file });
  const line = lines[Number(number) - 1]?.id;
  if (line) return line;
  throw new RushesError(
    'invalid-input',
    `There is no line ${number}: the transcript has ${counted(lines.length, 'line')}.`,
  );
}

function registerSpeechCommands(program: Command): void {
  program
    .command('transcript')
    .description('print what is said in a file')
    .argument('[file]')
    .option(...BATCH_OPTION)
    .action(
      inSession(async (session, file: string | undefined, { batch }: { batch?: string }) => {
        if (batch) return runBatch(batch, (request) => session.call('transcript', request));
        if (!file) throw new RushesError('invalid-input', 'Name a file, or use --batch.');
        session.show(await session.call('transcript', { file: userPath(file) }), describeTranscript);
      }),
    );

  program
    .command('correct')
    .description("reword a line of a file's transcript")
    .argument('<file>')
    .argument('<line>', 'its number in `rushes transcript`')
    .argument('<text>', 'what was said, or "" to delete the line')
    .action(
      inSession(async (session, typed: string, number: string, text: string) => {
        const file = userPath(typed);
        const line = await lineNumbered(session, file, number);
        session.show(await session.call('correctTranscript', { file, line, text }), () => 'Corrected.');
      }),
    );

  program
    .command('audio')
    .description('transcribe a file from one track or channel; with neither, let Rushes choose')
    .argument('<file>')
    .option('--track <number>', 'counting from 1', Number)
    .option('--channel <number>', 'within the track, counting from 1', Number)
    .action(
      inSession(async (session, typed: string, choice: object) => {
        const file = userPath(typed);
        await session.call('chooseAudio', { file, ...choice });
        await add(session, { paths: [file], only: ['speech', 'voices'] });
      }),
    );
}

export function registerLibraryCommands(program: Command): void {
  registerFootageCommands(program);
  registerQueueCommands(program);
  registerSpeechCommands(program);
}
