import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { debuglog } from 'node:util';
import { RushesError } from '../base/errors.ts';
import { findTool, type Tool } from './tools.ts';

const log = debuglog('rushes');

export interface RunningTool extends Disposable {
  stdin: Writable;
  stdout: Readable;
  /** What ffmpeg writes to `pipe:3`. */
  sideOutput: Readable;
  /** Rejects with the tool's own reason if it fails. */
  finished: Promise<void>;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Receives ffmpeg's informational lines, which are otherwise switched off. */
  onLog?: (line: string) => void;
}

/** Arguments that open `path` as a local file, whatever its name looks like, and let it open nothing remote. */
export const inputOf = (path: string): string[] => ['-protocol_whitelist', 'file', '-i', `file:${path}`];

/** Starts ffmpeg or ffprobe. Disposing of the result stops it. */
export function startTool(tool: Tool, args: (string | number)[], options: RunOptions = {}): RunningTool {
  const fullArgs = [
    '-hide_banner',
    '-loglevel',
    options.onLog ? 'repeat+level+info' : 'level+error',
    ...(tool === 'ffmpeg' ? ['-nostdin', '-nostats'] : []),
    ...args.map(String),
  ];
  log('%s %s', tool, fullArgs.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`).join(' '));
  const child = spawn(findTool(tool), fullArgs, {
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    signal: options.signal,
    killSignal: 'SIGKILL',
    windowsHide: true,
  });
  // A reader that stops early closes the pipe; `finished` has the real reason.
  child.stdin.on('error', () => {});

  let complaint: string | undefined;
  const lines = createInterface({ input: child.stderr }).on('line', (line) => {
    complaint ??= /\[(?:error|fatal)\] (?:file:.*: )?(.+)/.exec(line)?.[1];
    options.onLog?.(line);
  });
  const logEnded = new Promise((resolve) => lines.once('close', resolve));

  const finished = new Promise<number | string>((resolve, reject) => {
    child.once('error', reject).once('exit', (code, signal) => resolve(code ?? signal!));
  }).then(async (status) => {
    await logEnded;
    if (status === 0) return;
    throw typeof status === 'number'
      ? new RushesError('unreadable-media', `${tool} failed: ${complaint ?? `exit code ${status}`}`)
      : new RushesError('process-crashed', `${tool} was stopped by ${status}.`);
  });
  // A caller that leaves early never asks how the tool ended.
  finished.catch(() => {});

  return {
    stdin: child.stdin,
    stdout: child.stdout,
    sideOutput: child.stdio[3] as Readable,
    finished,
    [Symbol.dispose]() {
      child.kill('SIGKILL');
      child.stdout.destroy();
      child.stdio[3]?.destroy();
    },
  };
}

/** Runs a tool to its end and returns its output, which must be small enough to hold. */
export async function runTool(tool: Tool, args: (string | number)[], options?: RunOptions): Promise<Buffer> {
  using running = startTool(tool, args, options);
  const [output] = await Promise.all([buffer(running.stdout), running.finished]);
  return output;
}
