import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { type Outcome, RushesError, unwrap } from '../../main/base/errors.ts';
import type { Request } from './main.ts';

/** The parent's end of a model host. The process starts when it is first asked, and again after it dies. */
export class HostProcess implements Disposable {
  #child?: ChildProcess;

  /** Starts the process ahead of its first request. */
  wake(): ChildProcess {
    return (this.#child ??= this.#start());
  }

  /** One request at a time. A host that has not answered within `seconds` is killed. */
  async ask<Answer>(request: Request, seconds: number): Promise<Answer> {
    const child = this.wake();
    const { promise, resolve, reject } = Promise.withResolvers<Outcome<Answer>>();
    const fail = (reason: string) => {
      this[Symbol.dispose]();
      reject(new RushesError('process-crashed', `The model's process ${reason}.`));
    };
    const onExit = (code: number | null, signal: string | null) =>
      fail(`was stopped by ${signal ?? `exit code ${code}`}`);
    const timer = setTimeout(() => fail(`gave no answer in ${Math.ceil(seconds)} s`), seconds * 1000);
    child.once('message', resolve).once('exit', onExit);
    child.send(request, (error) => error && fail(`could not be reached: ${error.message}`));
    try {
      return unwrap(await promise);
    } finally {
      clearTimeout(timer);
      child.off('message', resolve).off('exit', onExit);
    }
  }

  #start(): ChildProcess {
    const child = fork(createRequire(import.meta.url).resolve('#dist/model-host.js'), {
      serialization: 'advanced',
      // Else the space for new objects grows by up to 60 MB in every lane, most of all while marking goes on.
      execArgv: ['--max-semi-space-size=2', '--no-incremental-marking'],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    });
    const forget = () => {
      if (this.#child === child) this.#child = undefined;
    };
    return child.once('exit', forget).on('error', forget);
  }

  [Symbol.dispose](): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
