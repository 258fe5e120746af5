import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { RushesError } from '../base/errors.ts';
import { type Editor, EDITORS } from '../cuts/targets.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { printable } from './format.ts';
import { describeHint, describeSteps } from './guide-wording.ts';
import { inSession, type Session, userPath, warnAll } from './session.ts';

interface NextFlags {
  said?: string[];
  demo?: string[];
  resume?: boolean;
  explain?: boolean;
  batch?: string;
}

const TUTORIAL = 'a recording, a written guide, or a number from `rushes tutorials`';

const nameOf = (typed: string) =>
  /^\d+$/.test(typed) && !existsSync(userPath(typed)) ? Number(typed) : userPath(typed);
const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export async function showSteps(
  session: Session,
  tutorial: string | number,
  reword?: boolean,
): Promise<void> {
  const result = await session.call('steps', { tutorial, reword });
  session.show(result, describeSteps);
  warnAll(result.notes, 'Note: ');
}

function registerSteps(program: Command): void {
  program
    .command('steps')
    .description('list the steps of a tutorial, or export them')
    .argument('[tutorial]', TUTORIAL)
    .option('--reword', 'have the language model write the titles')
    .addOption(
      new Option('-o, --output <file>', 'write Markdown with stills or, with --for, markers').conflicts([
        'reword',
        'batch',
      ]),
    )
    .addOption(new Option('--for <editor>', 'the editor that the markers are for').choices(EDITORS))
    .option(...BATCH_OPTION)
    .action(
      inSession(
        async (
          session,
          typed: string | undefined,
          flags: { reword?: boolean; output?: string; for?: Editor; batch?: string },
        ) => {
          const { reword, output, for: editor, batch } = flags;
          if (!typed === !batch)
            throw new RushesError('invalid-input', 'Name one tutorial, or give --batch.');
          if (editor && !output)
            throw new RushesError('invalid-input', 'Name the file for the markers with -o.');
          if (output && !editor && !/^\.(md|markdown)$/i.test(extname(output)))
            throw new RushesError(
              'invalid-input',
              'Name a .md file, or say whose markers to write with --for.',
            );
          if (batch) return runBatch(batch, (request) => session.call('steps', { reword, ...request }));
          const tutorial = nameOf(typed!);
          if (!output) return showSteps(session, tutorial, reword);
          const result = await session.call('exportGuide', { tutorial, output: userPath(output), editor });
          session.show(result, ({ files }) => files.map((file) => `Wrote ${printable(file)}`).join('\n'));
          warnAll(result.warnings, 'Note: ');
        },
      ),
    );
}

function registerNext(program: Command): void {
  program
    .command('next')
    .description('say which step of a tutorial your work has reached, and what comes next')
    .argument('[work]', 'a recording or a screenshot of the work so far')
    .option('--said <words>', 'what you have done, in words; repeat it for each thing, oldest first', collect)
    .option(
      '--demo <tutorial>',
      `${TUTORIAL}; repeat it to choose among several (default: the shelf)`,
      collect,
    )
    .option('--resume', 'start from the progress that the shelf remembers, and store the new progress')
    .option('--explain', 'have the language model word the hint')
    .option(...BATCH_OPTION)
    .action(
      inSession(async (session, work: string | undefined, { demo, batch, ...flags }: NextFlags) => {
        if (!(work ?? batch ?? flags.said ?? flags.resume))
          throw new RushesError(
            'invalid-input',
            'Name a recording or a screenshot of your work, or give --said.',
          );
        const shared = { ...flags, work: work && userPath(work), demos: demo?.map(nameOf) };
        if (batch) return runBatch(batch, (request) => session.call('next', { ...shared, ...request }));
        const result = await session.call('next', shared);
        session.show(result, describeHint);
        warnAll(result.notes, 'Note: ');
      }),
    );
}

export function registerGuideCommands(program: Command): void {
  registerSteps(program);
  registerNext(program);
}
