import type { Command } from 'commander';
import { add } from './library-commands.ts';
import { inSession, userPath } from './session.ts';

export function registerQueueCommands(program: Command): void {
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
