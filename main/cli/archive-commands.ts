import type { Command } from 'commander';
import type { ResultOf } from '../api/commands.ts';
import { counted, megabytes, printable, table } from './format.ts';
import { inSession, userPath, warnAll } from './session.ts';

const REPLACE_OPTION = ['--replace', 'write over the file if it exists'] as const;

const lines = (...all: (string | false)[]) => all.filter(Boolean).join('\n');

const describeStages = ({ stages, corrections }: Pick<ResultOf<'restore'>, 'stages' | 'corrections'>) =>
  lines(
    table(
      ['Stage', 'Taken', 'Already here', 'To index'],
      stages.map(({ channel, copied, kept, toDo }) => [channel, copied, kept, toDo]),
    ),
    (corrections > 0 || stages.some(({ toDo }) => toDo > 0)) && 'To finish indexing: rushes add',
  );

const describeSaved = ({ file, bytes, assets, stages }: ResultOf<'saveAnalysis'>) =>
  lines(
    printable(`Saved the analysis of ${counted(assets, 'file')} to ${file} (${megabytes(bytes)}).`),
    ...stages.map(
      ({ channel, toDo }) => toDo > 0 && `Left out, as unfinished: ${channel} of ${counted(toDo, 'file')}.`,
    ),
  );

const describeMerged = (merged: ResultOf<'mergeAnalysis'>) =>
  lines(
    `Merged ${counted(merged.assets, 'file')} and ${counted(merged.corrections, 'correction')}.`,
    describeStages(merged),
    merged.offline > 0 &&
      `Offline, but searchable: ${counted(merged.offline, 'file')}. To find them: rushes relink FOLDER`,
  );

const describeRestored = (restored: ResultOf<'restore'>) =>
  lines(
    `The backup has ${counted(restored.assets, 'file')}.`,
    describeStages(restored),
    restored.corrections > 0 && `Restored corrections: ${restored.corrections}.`,
    ...restored.records.map(
      ({ kind, added, passedOver }) =>
        `Restored ${kind}: ${added}.${passedOver > 0 ? ` Already in the library, with other changes: ${passedOver}.` : ''}`,
    ),
    restored.settings.length > 0 && `Restored settings: ${restored.settings.join(', ')}.`,
  );

export function registerArchiveCommands(program: Command): void {
  program
    .command('share')
    .description("save a folder's analysis as one file, for other libraries to merge")
    .argument('<folder>')
    .argument('<file>', 'ending in .rushes')
    .option(...REPLACE_OPTION)
    .action(
      inSession(async (session, folder: string, file: string, options: object) => {
        const input = { folder: userPath(folder), output: userPath(file), ...options };
        session.show(await session.call('saveAnalysis', input), describeSaved);
      }),
    );

  program
    .command('merge')
    .description('take in the analysis that another library shared, matching footage by content')
    .argument('<file>')
    .option('--at <folder>', 'where that folder is on this computer', userPath)
    .action(
      inSession(async (session, file: string, options: object) => {
        const merged = await session.call('mergeAnalysis', { file: userPath(file), ...options });
        warnAll(merged.notes);
        session.show(merged, describeMerged);
      }),
    );

  program
    .command('backup')
    .description('save the library, all that you made in it and your settings as one file')
    .argument('<file>', 'ending in .rushes')
    .option(...REPLACE_OPTION)
    .action(
      inSession(async (session, typed: string, options: object) =>
        session.show(
          await session.call('backUp', { output: userPath(typed), ...options }),
          ({ file, bytes }) => printable(`Backed up to ${file} (${megabytes(bytes)}).`),
        ),
      ),
    );

  program
    .command('restore')
    .description('add whatever a backup has and the library lacks')
    .argument('<file>')
    .action(
      inSession(async (session, file: string) => {
        const restored = await session.call('restore', { file: userPath(file) });
        warnAll(restored.notes);
        session.show(restored, describeRestored);
      }),
    );
}
