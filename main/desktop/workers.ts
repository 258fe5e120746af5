import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type UtilityProcess, utilityProcess } from 'electron';
import type { CommandName, InputOf, ResultOf } from '../api/commands.ts';
import { type Outcome, RushesError, unwrap } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { FromWorker, Role, ToWorker } from './worker-messages.ts';

interface Call {
  report: Job['report'];
  settle: (outcome: Outcome<unknown>) => void;
}

interface Running {
  child: UtilityProcess;
  /** Which process answers each command. Known once this one has started. */
  roles: Promise<Record<string, Role>>;
  calls: Map<number, Call>;
}

const MOST_STOPPING_MILLISECONDS = 2000;

function start(role: Role, libraryFolder: string, onExit: () => void): Running {
  const child = utilityProcess.fork(join(import.meta.dirname, 'worker.js'), [role, libraryFolder], {
    serviceName: `Rushes ${role}`,
  });
  const calls = new Map<number, Call>();
  const roles = Promise.withResolvers<Record<string, Role>>();
  roles.promise.catch(() => {});
  child.on('message', (message: FromWorker) => {
    if (message.kind === 'ready') roles.resolve(message.roles);
    else if (message.kind === 'progress') calls.get(message.id)?.report(message.progress);
    else calls.get(message.id)?.settle(message.outcome);
  });
  child.once('exit', (code) => {
    onExit();
    const message = `The ${role} process stopped unexpectedly (exit code ${code}).`;
    roles.reject(new RushesError('process-crashed', message));
    for (const call of calls.values())
      call.settle({ ok: false, error: { code: 'process-crashed', message } });
  });
  return { child, roles: roles.promise, calls };
}

/** The utility processes that run commands. Each starts when it is first needed, and again after it dies. */
export class Workers {
  #libraryFolder: string;
  readonly #running = new Map<Role, Running>();
  #roles?: Record<string, Role>;
  #lastId = 0;

  constructor(libraryFolder: string) {
    this.#libraryFolder = libraryFolder;
    this.#worker('commands');
  }

  async call<Name extends CommandName>(name: Name, input: InputOf<Name>, job: Job): Promise<ResultOf<Name>> {
    this.#roles ??= await this.#worker('commands').roles;
    job.signal.throwIfAborted();
    const { child, calls } = this.#worker(Object.hasOwn(this.#roles, name) ? this.#roles[name]! : 'commands');
    const send = (message: ToWorker) => child.postMessage(message);
    const id = ++this.#lastId;
    const cancel = () => send({ kind: 'cancel', id });
    job.signal.addEventListener('abort', cancel);
    const outcome = await new Promise<Outcome<unknown>>((settle) => {
      calls.set(id, { report: job.report, settle });
      send({ kind: 'call', id, name, input });
    });
    calls.delete(id);
    job.signal.removeEventListener('abort', cancel);
    return unwrap(outcome) as ResultOf<Name>;
  }

  switchLibrary(folder: string): void {
    this.#libraryFolder = folder;
    void this.stop();
  }

  /** Resolves when they have gone. One that outlives the application is torn down with no chance to stop its own work. */
  async stop(): Promise<void> {
    const exits = [...this.#running.values()].flatMap(({ child }) =>
      child.kill() ? once(child, 'exit') : [],
    );
    this.#running.clear();
    await Promise.race([Promise.all(exits), sleep(MOST_STOPPING_MILLISECONDS)]);
  }

  #worker(role: Role): Running {
    const known = this.#running.get(role);
    if (known) return known;
    const started = start(role, this.#libraryFolder, () => {
      if (this.#running.get(role) === started) this.#running.delete(role);
    });
    this.#running.set(role, started);
    return started;
  }
}
