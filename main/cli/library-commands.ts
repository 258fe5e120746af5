import type { Command } from 'commander';
import { counted, megabytes, table } from './format.ts';
import { describeAssets, describeProblem, describeStatus, EMPTY_LIBRARY } from './library-wording.ts';
import { inSession, type Session, userPath, warn, warnAll } from './session.ts';
import { parseList } from './values.ts';

/** For when nothing is found: says what could not be looked in. */
export async function warnOfGaps(session: Session): Promise<void> {
  const { isEmpty, unfinished } = await session.call('gaps', {});
  if (isEmpty) warn(EMPTY_LIBRARY);
  else if (unfinished.length > 0) warn(`Not fully indexed: ${unfinished.join(', ')}. See: rushes status`);
}

export async function add(session: Session, input: object): Promise<void> {
  const result = await session.call('add', input);
  warnAll([
    ...result.failures.map(describeProblem),
    ...result.unavailable.map(({ reason }) => reason),
    ...result.notes,
  ]);
  if (result.unavailable.length > 0)
    warn('To try again: rushes add. To supply the models yourself: rushes settings modelsFolder FOLDER');
  session.show(result, ({ assets, indexed }) => `${counted(assets, 'file')}, ${indexed} newly indexed.`);
  if (result.assets === 0) await warnOfGaps(session);
  if (result.hasFailed) process.exitCode = 1;
}

export function registerLibraryCommands(program: Command): void {
  program
    .command('add')
    .description('index files and folders; with none, look again at all and finish what is left')
    .argument('[paths...]')
    .option('--only <channels>', 'any of picture,speech,sound,text,voices,camera', parseList)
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
