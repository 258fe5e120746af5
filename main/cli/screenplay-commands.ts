import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { RushesError } from '../base/errors.ts';
import type { Evidence } from '../base/evidence.ts';
import { SCREENPLAY_FORMATS, type ScreenplayFormat } from '../story/screenplay/entries.ts';
import { formatClock } from '../time/clock.ts';
import { lengthOf } from '../time/ranges.ts';
import { counted, printable, table } from './format.ts';
import { lineNumbered } from './library-commands.ts';
import { Session, userPath, warn } from './session.ts';

interface ScreenplayFlags {
  from?: number;
  to?: number;
  describe?: boolean;
  again?: boolean;
  format?: ScreenplayFormat;
  output?: string;
}

async function runScreenplay(path: string, flags: ScreenplayFlags, command: Command): Promise<void> {
  using session = new Session(command);
  const request = { file: userPath(path), start: flags.from, end: flags.to };
  if (flags.describe || flags.again) {
    const { failed } = await session.call('describeShots', { ...request, again: flags.again });
    if (failed > 0) warn(`The language model gave no action line for ${counted(failed, 'shot')}.`);
  }
  if (flags.output) {
    const result = await session.call('exportScreenplay', {
      ...request,
      output: userPath(flags.output),
      format: flags.format,
    });
    session.show(result, ({ file }) => `Wrote ${printable(file)}`);
    for (const note of result.notes) warn(printable(note));
    return;
  }
  const { WRITERS } = await import('../story/screenplay/formats.ts');
  const { media, entries, notes } = await session.call('screenplay', request);
  session.show({ entries, notes }, () =>
    entries.length > 0
      ? WRITERS[flags.format ?? 'txt']({ title: parse(path).name, media, entries }).trimEnd()
      : 'Nothing was found in this footage.',
  );
  for (const note of notes) warn(printable(note));
}

function speakersIn(lines: Evidence[]) {
  return [...Map.groupBy(lines, ({ speaker }) => speaker)].flatMap(([name, own]) =>
    name
      ? {
          name,
          lines: own.length,
          seconds: own.reduce((sum, line) => sum + lengthOf(line), 0),
          first: own[0]!.start,
        }
      : [],
  );
}

async function runSpeakers(path: string, _flags: object, command: Command): Promise<void> {
  using session = new Session(command);
  const { lines } = await session.call('transcript', { file: userPath(path) });
  session.show({ speakers: speakersIn(lines) }, ({ speakers }) =>
    speakers.length > 0
      ? table(
          ['Speaker', 'Lines', 'Speaks for', 'First at'],
          speakers.map(({ name, lines, seconds, first }) => [
            name,
            lines,
            formatClock(seconds),
            formatClock(first),
          ]),
        )
      : 'No speakers are known in this file. See: rushes status',
  );
}

async function runName(path: string, who: string, name: string, flags: { line?: boolean }, command: Command) {
  using session = new Session(command);
  const file = userPath(path);
  if (who.trim() === '')
    throw new RushesError('invalid-input', 'Say whom to name, as `rushes speakers` lists them.');
  const whom = flags.line ? { line: await lineNumbered(session, file, who) } : { speaker: who };
  session.show(
    await session.call('nameSpeaker', { file, ...whom, name }),
    ({ lines }) => `Changed the speaker of ${counted(lines, 'line')}.`,
  );
}

export function registerScreenplayCommands(program: Command): void {
  program
    .command('screenplay')
    .description("print or export a file's shots, dialogue, sounds and on-screen text")
    .argument('<file>')
    .option('--from <seconds>', 'leave out what ends before this', Number)
    .option('--to <seconds>', 'leave out what starts after this', Number)
    .option('--describe', 'first have a language model that sees pictures write action lines')
    .option('--again', 'like --describe, also for the shots that have one')
    .addOption(
      new Option('--format <format>', 'in place of what the name of --output says').choices(
        SCREENPLAY_FORMATS,
      ),
    )
    .option('-o, --output <file>', 'write it to this file')
    .action(runScreenplay);

  program.command('speakers').description('list who speaks in a file').argument('<file>').action(runSpeakers);

  program
    .command('name')
    .description('name a speaker, for screenplays, transcripts and searches')
    .argument('<file>')
    .argument('<speaker>', 'as `rushes speakers` lists them; "2" will do for "Speaker 2"')
    .argument('<name>', 'their name, or "" to take it away')
    .option(
      '--line',
      'read <speaker> as the number of a line in `rushes transcript`, and change only that line',
    )
    .action(runName);
}
