import type { Command } from 'commander';
import { formatClock } from '../time/clock.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { counted, printable, table } from './format.ts';
import { Session, userPath, warn } from './session.ts';

export function registerLibraryCommands(program: Command): void {
  program
    .command('add')
    .description('index files and folders; with none, look again at all and finish what is left')
    .argument('[paths...]')
    .option('--only <channels>', 'any of picture,speech,sound,text', (list) => list.split(','))
    .option('--speech-model <size>', 'tiny, base or small')
    .action(async (paths: string[], options: object, command: Command) => {
      using session = new Session(command);
      const result = await session.call('add', { paths: paths.map(userPath), ...options });
      for (const { path, reason } of result.failures) warn(printable(`${path}: ${reason}`));
      for (const { channel, reason } of result.unavailable)
        warn(printable(`No ${channel} search: ${reason}`));
      session.show(result, ({ assets, indexed }) => `${counted(assets, 'file')}, ${indexed} newly indexed.`);
    });

  program
    .command('transcript')
    .description('print what is said in a file')
    .argument('[file]')
    .option(...BATCH_OPTION)
    .action(async (file: string | undefined, { batch }: { batch?: string }, command: Command) => {
      using session = new Session(command);
      if (batch) return await runBatch(batch, (request) => session.call('transcript', request));
      if (!file) command.error('error: name a file, or use --batch');
      session.show(await session.call('transcript', { file: userPath(file) }), ({ lines }) =>
        table(
          ['Time', 'Speaker', 'Words'],
          lines.map((line) => [formatClock(line.start), line.speaker ?? '', line.text!]),
        ),
      );
    });
}
