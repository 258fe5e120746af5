import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { RushesError } from '../base/errors.ts';
import type { Evidence } from '../base/evidence.ts';
import { sum } from '../base/numbers.ts';
import { SCREENPLAY_FORMATS, type ScreenplayFormat } from '../story/screenplay/entries.ts';
import { formatClock } from '../time/clock.ts';
import { lengthOf } from '../time/ranges.ts';
import { counted, printable, table } from './format.ts';
import { inSession, type Session, userPath, warn, warnAll } from './session.ts';
import { lineNumbered } from './transcript-commands.ts';
import { parseSeconds } from './values.ts';

interface ScreenplayFlags {
  from?: number;
  to?: number;
  describe?: boolean;
  again?: boolean;
  format?: ScreenplayFormat;
  output?: string;
}

async function runScreenplay(session: Session, path: string, flags: ScreenplayFlags): Promise<void> {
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
    warnAll(result.notes);
    return;
  }
  const { WRITERS } = await import('../story/screenplay/formats.ts');
  const { media, entries, notes } = await session.call('screenplay', request);
  session.show({ entries, notes }, () =>
    entries.length > 0
      ? WRITERS[flags.format ?? 'txt']({ title: parse(path).name, media, entries }).trimEnd()
      : 'Nothing was found in this footage.',
  );
  warnAll(notes);
}

function speakersIn(lines: Evidence[]) {
  return [...Map.groupBy(lines, ({ speaker }) => speaker)].flatMap(([name, own]) =>
    name
      ? {
          name,
          lines: own.length,
          seconds: sum(own.map(lengthOf)),
          first: own[0]!.start,
        }
      : [],
  );
}

async function runSpeakers(session: Session, path: string): Promise<void> {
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

async function runName(session: Session, path: string, who: string, name: string, flags: { line?: boolean }) {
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
    .option('--from <seconds>', 'leave out what ends before this', parseSeconds)
    .option('--to <seconds>', 'leave out what starts after this', parseSeconds)
    .option('--describe', 'first have a language model that sees pictures write action lines')
    .option('--again', 'like --describe, also for the shots that have one')
    .addOption(
      new Option('--format <format>', 'in place of what the name of --output says').choices(
        SCREENPLAY_FORMATS,
      ),
    )
    .option('-o, --output <file>', 'write it to this file')
    .action(inSession(runScreenplay));

  program
    .command('speakers')
    .description('list who speaks in a file')
    .argument('<file>')
    .action(inSession(runSpeakers));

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
    .action(inSession(runName));
}
