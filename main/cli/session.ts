import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type CommandName, dispatch, type ResultOf } from '../api/commands.ts';
import { Workspace } from '../api/workspace.ts';
import { defaultLibraryFolder } from '../base/folders.ts';
import { printable } from './format.ts';
import { ProgressDisplay } from './progress-display.ts';

/** npm runs a script in the package's folder, but the user's paths start from where they typed. */
export function userPath(path: string): string {
  const typedIn = process.env.npm_lifecycle_event === 'rushes' ? process.env.INIT_CWD : undefined;
  return resolve(typedIn ?? '', path);
}

export function libraryFolderOf(command: Command): string {
  const { library } = command.optsWithGlobals<{ library?: string }>();
  return library ? userPath(library) : defaultLibraryFolder();
}

export const print = (text: string): void => void process.stdout.write(`${text}\n`);
export const warn = (text: string): void => void process.stderr.write(`${text}\n`);

/** Each on a line of its own. They may hold users' text. */
export const warnAll = (notes: string[], lead = ''): void =>
  notes.forEach((note) => warn(lead + printable(note)));

/** One run of the command line: its library, its progress bar and its way of printing. */
export class Session implements Disposable {
  readonly #workspace: Workspace;
  readonly json: boolean;
  readonly #interrupted = new AbortController();
  readonly #interrupt = () => this.#interrupted.abort();

  constructor(command: Command) {
    this.#workspace = new Workspace(libraryFolderOf(command));
    this.json = command.optsWithGlobals<{ json?: boolean }>().json ?? false;
    process.once('SIGINT', this.#interrupt);
  }

  async call<Name extends CommandName>(name: Name, input: unknown): Promise<ResultOf<Name>> {
    const { signal } = this.#interrupted;
    signal.throwIfAborted();
    using display = new ProgressDisplay();
    return await dispatch(name, input, this.#workspace, { signal, report: (step) => display.show(step) });
  }

  /** Prints `result` as JSON if the user asked for that, and otherwise as `describe` words it. */
  show<Result>(result: Result, describe: (result: Result) => string): void {
    print(this.json ? JSON.stringify(result) : describe(result));
  }

  [Symbol.dispose](): void {
    process.off('SIGINT', this.#interrupt);
    this.#workspace[Symbol.dispose]();
  }
}

/** Makes an action of `work`, which gets a session and then the command's arguments and options. */
export function inSession<Args extends unknown[]>(work: (session: Session, ...args: Args) => Promise<void>) {
  return async function (this: Command, ...args: Args): Promise<void> {
    using session = new Session(this);
    await work(session, ...args);
  };
}
