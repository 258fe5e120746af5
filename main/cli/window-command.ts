import type { Command } from 'commander';
import { userPath } from './session.ts';

export function registerWindowCommand(program: Command): void {
  program
    .command('window')
    .description('open the window')
    .argument('[switches...]', 'passed to Electron, such as --disable-gpu')
    .allowUnknownOption()
    .action(async (switches: string[], _options, command: Command) => {
      const { library } = command.optsWithGlobals<{ library?: string }>();
      const { openWindow } = await import('./open-window.ts');
      await openWindow([...switches, ...(library ? [`--library=${userPath(library)}`] : [])], 'rushes');
    });
}
