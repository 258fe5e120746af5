import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const CLI_PATH = resolve(import.meta.dirname, '../../dist/cli.js');

/** Runs the built command line to its end. */
export function rushes(...args: (string | number)[]): {
  status: number | null;
  stdout: string;
  stderr: string;
} {
  return spawnSync(process.execPath, [CLI_PATH, ...args.map(String)], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
}

/** The result of a command that must succeed. */
export function rushesJson<Result>(...args: (string | number)[]): Result {
  const { status, stdout, stderr } = rushes(...args, '--json');
  if (status !== 0) throw new Error(`rushes ${args.join(' ')} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout) as Result;
}
