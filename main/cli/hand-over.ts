import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

/** Runs a program in this one's place: with its terminal and its signals, and ending with its exit code. */
export async function handOver(program: string, args: string[], env = process.env): Promise<never> {
  const child = spawn(program, args, { stdio: 'inherit', env });
  process.on('SIGTERM', () => child.kill('SIGTERM'));
  // A terminal sends Ctrl+C to both, and a second one would cut short the child's orderly stop.
  process.on('SIGINT', () => process.stderr.isTTY || child.kill('SIGINT'));
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  process.exit(code ?? 128 + constants.signals[signal]);
}
