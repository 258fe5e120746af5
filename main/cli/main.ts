import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { type ErrorCode, toFailure } from '../base/errors.ts';
import { registerAnswerCommands } from './answer-commands.ts';
import { registerArchiveCommands } from './archive-commands.ts';
import { registerCutCommands } from './cut-commands.ts';
import { registerEvalCommands } from './eval-commands.ts';
import { registerExportCommand } from './export-command.ts';
import { printable } from './format.ts';
import { registerGuideCommands } from './guide-commands.ts';
import { registerLanguageCommands } from './language-commands.ts';
import { registerLibraryCommands } from './library-commands.ts';
import { registerMcpCommand } from './mcp-command.ts';
import { registerModelCommands } from './model-commands.ts';
import { registerQueueCommands } from './queue-commands.ts';
import { registerScreenplayCommands } from './screenplay-commands.ts';
import { registerSearchCommands } from './search-commands.ts';
import { warn } from './session.ts';
import { registerShelfCommands } from './shelf-commands.ts';
import { registerTranscriptCommands } from './transcript-commands.ts';
import { registerWindowCommand } from './window-command.ts';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;
const EXIT_CODES: Partial<Record<ErrorCode, number>> = {
  'invalid-input': EXIT_USAGE,
  'not-found': EXIT_USAGE,
  cancelled: 130,
};

const program = new Command('rushes')
  .description(manifest.description)
  .version(manifest.version)
  .option('--library <folder>', 'the library to use, in place of your own')
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const GROUPS = {
  'Ways in:': [registerWindowCommand, registerMcpCommand],
  'The library:': [registerLibraryCommands, registerArchiveCommands],
  'The indexing queue:': [registerQueueCommands],
  'Finding and reading:': [
    registerSearchCommands,
    registerAnswerCommands,
    registerTranscriptCommands,
    registerScreenplayCommands,
  ],
  'Cutting:': [registerCutCommands, registerExportCommand],
  'The Guide:': [registerShelfCommands, registerGuideCommands],
  'This computer:': [registerModelCommands, registerLanguageCommands, registerEvalCommands],
};
for (const [heading, parts] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const register of parts) register(program);
}
program.commandsGroup('Help:').helpCommand('help [command]', 'show a command’s options');

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  // Left to guess, Commander misreads the arguments where Electron runs as Node.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else {
    const { code, message } = toFailure(error);
    warn(`rushes: ${printable(message)}`);
    process.exitCode = EXIT_CODES[code] ?? EXIT_FAILURE;
  }
}
