// The entry of a utility process. Its arguments are its role and the library's folder.
import { existsSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { QueryModels } from '../../native-models/host/query-models.ts';
import type { Command } from '../api/command.ts';
import { type CommandName, commands, dispatch } from '../api/commands.ts';
import { playerCommands } from '../api/player-commands.ts';
import { Workspace } from '../api/workspace.ts';
import { attempt, RushesError } from '../base/errors.ts';
import { defaultLibraryFolder } from '../base/folders.ts';
import type { Progress } from '../base/job.ts';
import type { FromWorker, Role, ToWorker } from './worker-messages.ts';

const PROGRESS_MILLISECONDS = 150;

const [role, libraryFolder] = process.argv.slice(2) as [Role, string];
const workspace = new Workspace(libraryFolder, role === 'commands' ? new QueryModels() : undefined);
const running = new Map<number, AbortController>();

const send = (message: FromWorker) => process.parentPort.postMessage(message);

function roleOf(name: string, { background }: Command): Role {
  if (background) return 'indexing';
  return name in playerCommands ? 'media' : 'commands';
}

/** A chosen library whose drive is unplugged must not be replaced by an empty one. */
function requireLibraryFolder(): void {
  if (libraryFolder === defaultLibraryFolder() || existsSync(libraryFolder)) return;
  throw new RushesError(
    'library-unusable',
    `The library folder ${libraryFolder} is not there. Connect its drive, or choose another library.`,
  );
}

async function answer(id: number, name: string, input: unknown): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  let last = { task: '', at: 0 };
  const report = (progress: Progress) => {
    if (progress.task === last.task && performance.now() - last.at < PROGRESS_MILLISECONDS) return;
    last = { task: progress.task, at: performance.now() };
    send({ kind: 'progress', id, progress });
  };
  const outcome = await attempt(() => {
    requireLibraryFolder();
    return dispatch(name as CommandName, input, workspace, { signal: controller.signal, report });
  });
  running.delete(id);
  send({ kind: 'outcome', id, outcome });
}

if (role === 'indexing') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

process.parentPort.on('message', ({ data }: { data: ToWorker }) => {
  if (data.kind === 'call') void answer(data.id, data.name, data.input);
  else running.get(data.id)?.abort();
});

// Aborting first stops the ffmpeg and model processes that calls have started.
process.on('SIGTERM', () => {
  for (const controller of running.values()) controller.abort();
  process.exit();
});

const table: Record<string, Command> = commands;
send({
  kind: 'ready',
  roles: Object.fromEntries(Object.entries(table).map(([name, command]) => [name, roleOf(name, command)])),
});
