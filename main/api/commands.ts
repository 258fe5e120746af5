import type { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { validate } from '../base/validate.ts';
import { answerCommands } from './answer-commands.ts';
import { archiveCommands } from './archive-commands.ts';
import type { Command } from './command.ts';
import { cutCommands } from './cut-commands.ts';
import { evalCommands } from './eval-commands.ts';
import { guideCommands } from './guide-commands.ts';
import { indexingCommands } from './indexing-commands.ts';
import { languageCommands } from './language-commands.ts';
import { libraryCommands } from './library-commands.ts';
import { modelCommands } from './model-commands.ts';
import { playerCommands } from './player-commands.ts';
import { savedSearchCommands } from './saved-search-commands.ts';
import { screenplayCommands } from './screenplay-commands.ts';
import { searchCommands } from './search-commands.ts';
import { transcriptCommands } from './transcript-commands.ts';
import type { Workspace } from './workspace.ts';

/** Everything that Rushes can do. The window and the command line only dispatch into this table. */
export const commands = {
  ...libraryCommands,
  ...indexingCommands,
  ...transcriptCommands,
  ...archiveCommands,
  ...savedSearchCommands,
  ...searchCommands,
  ...screenplayCommands,
  ...playerCommands,
  ...cutCommands,
  ...guideCommands,
  ...answerCommands,
  ...languageCommands,
  ...modelCommands,
  ...evalCommands,
};

export type CommandName = keyof typeof commands;
export type InputOf<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type ResultOf<Name extends CommandName> = Awaited<ReturnType<(typeof commands)[Name]['run']>>;

/** Validates `input`, which may come from anywhere, and runs the command. */
export async function dispatch<Name extends CommandName>(
  name: Name,
  input: unknown,
  workspace: Workspace,
  job: Job,
): Promise<ResultOf<Name>> {
  if (!Object.hasOwn(commands, name))
    throw new RushesError('invalid-input', `There is no command "${name}".`);
  const chosen: Command = commands[name];
  return (await chosen.run(validate(chosen.input, input, name), workspace, job)) as ResultOf<Name>;
}
