import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { StepEdit } from '../guide/schemas.ts';
import { counted, printable } from './format.ts';
import { showSteps } from './guide-commands.ts';
import { describeFound, describeShelf } from './guide-wording.ts';
import { inSession, type Session, userPath, warnAll } from './session.ts';
import { parseSeconds, parseWhole } from './values.ts';

const TUTORIAL_ARGUMENT = ['<tutorial>', 'its number in `rushes tutorials`', parseWhole] as const;

async function addTutorials(session: Session, files: string[]): Promise<void> {
  const added = [];
  for (const file of files) {
    const source = file === '-' ? { text: await readAll(process.stdin) } : { path: userPath(file) };
    const { id } = await session.call('addTutorial', source);
    const { title, steps, notes } = await session.call('steps', { tutorial: id });
    added.push({ id, title, steps: steps.length });
    warnAll(notes, 'Note: ');
  }
  session.show(added, (all) =>
    all.map(({ id, title, steps }) => `${id}: ${printable(title)}, ${counted(steps, 'step')}`).join('\n'),
  );
}

async function editSteps(session: Session, tutorial: number, edit?: StepEdit): Promise<void> {
  await session.call('editSteps', { tutorial, edit });
  await showSteps(session, tutorial);
}

function registerEdits(shelf: Command): void {
  const ofStep = (name: string, description: string) =>
    shelf
      .command(name)
      .description(description)
      .argument(...TUTORIAL_ARGUMENT)
      .argument('<step>', 'its number in `rushes steps`', parseWhole);

  ofStep('rename', 'rename a step')
    .argument('<title>')
    .action(
      inSession((session, id: number, step: number, text: string) =>
        editSteps(session, id, { kind: 'rename', step, text }),
      ),
    );

  ofStep('split', 'split a step in two')
    .argument('[at]', 'a time in a recording, or a count of sentences in a written guide', parseSeconds)
    .action(
      inSession((session, id: number, step: number, at?: number) =>
        editSteps(session, id, { kind: 'split', step, at }),
      ),
    );

  ofStep('merge', 'merge a step with the one after it').action(
    inSession((session, id: number, step: number) => editSteps(session, id, { kind: 'merge', step })),
  );

  ofStep('delete', 'delete a step').action(
    inSession((session, id: number, step: number) => editSteps(session, id, { kind: 'delete', step })),
  );

  shelf
    .command('reset')
    .description('drop all edits, and the progress')
    .argument(...TUTORIAL_ARGUMENT)
    .action(inSession((session, id: number) => editSteps(session, id)));
}

export function registerShelfCommands(program: Command): void {
  const shelf = program.command('tutorials').description('list and keep tutorials, and edit their steps');
  shelf
    .command('list', { isDefault: true })
    .description('list the shelf')
    .action(inSession(async (session) => session.show(await session.call('tutorials', {}), describeShelf)));

  shelf
    .command('add')
    .description('add recordings and written guides')
    .argument('<files...>', '- reads text from standard input')
    .action(inSession(addTutorials));

  shelf
    .command('remove')
    .description('take a tutorial off the shelf, with its edits')
    .argument(...TUTORIAL_ARGUMENT)
    .action(
      inSession(async (session, tutorial: number) => {
        await session.call('removeTutorial', { tutorial });
        session.show({}, () => 'Removed. Its file is untouched.');
      }),
    );

  shelf
    .command('find')
    .description('find the step that answers "How do I…?"')
    .argument('<question...>')
    .action(
      inSession(async (session, words: string[]) =>
        session.show(
          await session.call('findStep', { question: words.join(' '), explain: true }),
          describeFound,
        ),
      ),
    );

  registerEdits(shelf);
}
