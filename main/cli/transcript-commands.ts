import type { Command } from 'commander';
import { RushesError } from '../base/errors.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { counted } from './format.ts';
import { add } from './library-commands.ts';
import { describeTranscript } from './library-wording.ts';
import { inSession, type Session, userPath } from './session.ts';
import { parseWhole } from './values.ts';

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

export function registerTranscriptCommands(program: Command): void {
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
    .option('--track <number>', 'counting from 1', parseWhole)
    .option('--channel <number>', 'within the track, counting from 1', parseWhole)
    .action(
      inSession(async (session, typed: string, choice: object) => {
        const file = userPath(typed);
        await session.call('chooseAudio', { file, ...choice });
        await add(session, { paths: [file], only: ['speech', 'voices'] });
      }),
    );
}
