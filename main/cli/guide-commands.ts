import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import type { ResultOf } from '../api/commands.ts';
import { RushesError } from '../base/errors.ts';
import { type Editor, EDITORS } from '../cuts/targets.ts';
import type { NumberedStep } from '../guide/hint.ts';
import { formatClock } from '../time/clock.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { counted, printable, table } from './format.ts';
import { Session, userPath, warn } from './session.ts';

const TUTORIAL = 'a recording, a written guide, or a number from `rushes tutorials`';

const nameOf = (typed: string) =>
  /^\d+$/.test(typed) && !existsSync(userPath(typed)) ? Number(typed) : userPath(typed);
const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const rangeOf = ({ start, end }: NumberedStep) =>
  start === undefined ? '' : `${formatClock(start)}–${formatClock(end!)}`;
const controlsOf = ({ menus, shortcuts }: NumberedStep) => [...menus, ...shortcuts].join(', ');
const percent = (chance: number) => `${Math.round(100 * chance)}%`;
const warnAll = (notes: string[]) => notes.forEach((note) => warn(`Note: ${printable(note)}`));

function describeSteps({ steps }: ResultOf<'steps'>): string {
  if (steps.length === 0) return 'No steps were found.';
  return table(
    ['', 'Step', 'Time', 'Controls'],
    steps.map((step) => [step.number, step.text, rangeOf(step), controlsOf(step)]),
  );
}

function describeStep(step: NumberedStep): string {
  const facts = [rangeOf(step), controlsOf(step)].filter(Boolean).join('; ');
  return `${step.number}. ${step.text}${facts && ` (${facts})`}`;
}

function describeHint({ title, current, next, advice, why, confidence, alternatives }: ResultOf<'next'>) {
  if (!title) return why;
  const upcoming = (step: NumberedStep | null) =>
    step ? describeStep(step) : 'Done: that was the last step.';
  return [
    `Tutorial: ${title}`,
    `Now:      ${current ? describeStep(current) : 'Not begun'}`,
    `Next:     ${upcoming(next)}`,
    ...(advice ? [`          ${advice}`] : []),
    `Why:      ${why} ${percent(confidence)} sure.`,
    ...alternatives.map((other) => `Or next:  ${upcoming(other.next)} ${percent(other.confidence)}`),
  ]
    .map(printable)
    .join('\n');
}

async function showSteps(session: Session, tutorial: string | number, reword?: boolean): Promise<void> {
  const result = await session.call('steps', { tutorial, reword });
  session.show(result, describeSteps);
  warnAll(result.notes);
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
      async (
        typed: string | undefined,
        flags: { reword?: boolean; output?: string; for?: Editor; batch?: string },
        command: Command,
      ) => {
        const { reword, output, for: editor, batch } = flags;
        if (!typed === !batch) throw new RushesError('invalid-input', 'Name one tutorial, or give --batch.');
        if (editor && !output)
          throw new RushesError('invalid-input', 'Name the file for the markers with -o.');
        if (output && !editor && !/^\.(md|markdown)$/i.test(extname(output)))
          throw new RushesError(
            'invalid-input',
            'Name a .md file, or say whose markers to write with --for.',
          );
        using session = new Session(command);
        if (batch) return await runBatch(batch, (request) => session.call('steps', { reword, ...request }));
        const tutorial = nameOf(typed!);
        if (!output) return await showSteps(session, tutorial, reword);
        const result = await session.call('exportGuide', { tutorial, output: userPath(output), editor });
        session.show(result, ({ files }) => files.map((file) => `Wrote ${printable(file)}`).join('\n'));
        warnAll(result.warnings);
      },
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
      async (
        work: string | undefined,
        { demo, batch, ...flags }: { demo?: string[]; batch?: string },
        command: Command,
      ) => {
        using session = new Session(command);
        const shared = { ...flags, work: work && userPath(work), demos: demo?.map(nameOf) };
        if (batch) return await runBatch(batch, (request) => session.call('next', { ...shared, ...request }));
        const result = await session.call('next', shared);
        session.show(result, describeHint);
        warnAll(result.notes);
      },
    );
}

function registerShelf(program: Command): void {
  const shelf = program.command('tutorials').description('list and keep tutorials, and edit their steps');
  const subcommand = (
    name: string,
    description: string,
    run: (session: Session, ...args: string[]) => unknown,
  ) =>
    shelf
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .action(async function (this: Command) {
        using session = new Session(this);
        await run(session, ...this.args);
      });

  subcommand('list', 'list the shelf', async (session) =>
    session.show(await session.call('tutorials', {}), (all) =>
      all.length === 0
        ? 'The shelf is empty. Add a tutorial with `rushes tutorials add FILE`.'
        : table(
            ['', 'Tutorial', 'At step', 'File'],
            all.map(({ id, title, progress, file = '' }) => [id, title, progress.reached || '', file]),
          ),
    ),
  );

  subcommand(
    'add <files...>',
    'add recordings and written guides; - reads text from standard input',
    async (session, ...files) => {
      const added = [];
      for (const file of files) {
        const source = file === '-' ? { text: await readAll(process.stdin) } : { path: userPath(file) };
        const { id } = await session.call('addTutorial', source);
        const { title, steps, notes } = await session.call('steps', { tutorial: id });
        added.push({ id, title, steps: steps.length });
        warnAll(notes);
      }
      session.show(added, (all) =>
        all.map(({ id, title, steps }) => `${id}: ${printable(title)}, ${counted(steps, 'step')}`).join('\n'),
      );
    },
  );

  subcommand('remove <tutorial>', 'take a tutorial off the shelf, with its edits', async (session, id) => {
    await session.call('removeTutorial', { tutorial: Number(id) });
    session.show({}, () => 'Removed. Its file is untouched.');
  });

  subcommand('find <question...>', 'find the step that answers "How do I…?"', async (session, ...words) => {
    const result = await session.call('findStep', { question: words.join(' '), explain: true });
    session.show(result, ({ found, answer }) => {
      const places = found.map(
        ({ tutorial, title, step }) => `${title} (${tutorial}), step ${describeStep(step)}`,
      );
      const lines = answer ? [answer.text, `From ${places[answer.index]}`, '', ...places] : places;
      return lines.map(printable).join('\n') || 'No tutorial shows that.';
    });
  });

  const editing = (name: string, description: string, editOf: (step: number, more?: string) => unknown) =>
    subcommand(name, description, async (session, id, step, more) => {
      await session.call('editSteps', { tutorial: Number(id), edit: editOf(Number(step), more) });
      await showSteps(session, Number(id));
    });
  editing('rename <tutorial> <step> <title>', 'rename a step', (step, text) => ({
    kind: 'rename',
    step,
    text,
  }));
  editing(
    'split <tutorial> <step> [at]',
    'split a step at a time in seconds, or after so many sentences',
    (step, at) => ({
      kind: 'split',
      step,
      at: at && Number(at),
    }),
  );
  editing('merge <tutorial> <step>', 'merge a step with the one after it', (step) => ({
    kind: 'merge',
    step,
  }));
  editing('delete <tutorial> <step>', 'delete a step', (step) => ({ kind: 'delete', step }));
  editing('reset <tutorial>', 'drop all edits, and the progress', () => undefined);
}

export function registerGuideCommands(program: Command): void {
  registerShelf(program);
  registerSteps(program);
  registerNext(program);
}
