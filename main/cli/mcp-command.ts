import type { Command } from 'commander';
import { libraryFolderOf } from './session.ts';

export function registerMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description(
      'serve the library to an AI agent, by the Model Context Protocol on standard input and output',
    )
    .action(async (_flags: object, command: Command) => {
      const { serve } = await import('../mcp/server.ts');
      await serve(libraryFolderOf(command), program.version()!);
    });
}
