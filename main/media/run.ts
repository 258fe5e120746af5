import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { debuglog } from 'node:util';
import { RushesError } from '../base/errors.ts';
import { needsStandIn, standInPath } from './stand-in.ts';
import { findTool, type Tool } from './tools.ts';

const log = debuglog('rushes');

/** Long enough for a drive to spin up and for a stretch of the slowest footage to be decoded. */
const HUNG_SECONDS = 300;
const HANG_CHECK_SECONDS = 10;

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
export function inputOf(path: string): string[] {
  const file = needsStandIn(path) ? standInPath(path) : path;
  // ffmpeg would take a photo's name with "%d" in it for the pattern of a numbered sequence.
  const literal = /%.*\.(jpe?g|png|tiff?|webp|bmp)$/i.test(file)
    ? ['-f', 'image2', '-pattern_type', 'none']
    : [];
  return [...literal, '-protocol_whitelist', 'file', '-i', `file:${file}`];
}

/**
 * Calls `onHang` if a process gives nothing for a long time while its reader waits. Checks are counted, and
 * not time, so that a computer that slept is not taken for a hang.
 */
function watchForHang(child: ChildProcess, onHang: () => void): void {
  const pipes = [child.stdout, child.stderr, child.stdio[3]] as Socket[];
  let [seen, quietChecks] = [0, 0];
  const timer = setInterval(() => {
    const bytes = pipes.reduce((sum, pipe) => sum + pipe.bytesRead, 0);
    const isHeldUp = pipes.some((pipe) => pipe.readableLength > 0);
    [seen, quietChecks] = [bytes, bytes === seen && !isHeldUp ? quietChecks + 1 : 0];
    if (quietChecks === HUNG_SECONDS / HANG_CHECK_SECONDS) onHang();
  }, HANG_CHECK_SECONDS * 1000).unref();
  child.once('exit', () => clearInterval(timer)).once('error', () => clearInterval(timer));
}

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
    // One that writes a file says nothing until it has done.
    if (tool === 'ffprobe' || args.includes('pipe:1')) {
      watchForHang(child, () => {
        const hung = new RushesError(
          'process-crashed',
          `${tool} gave nothing for ${HUNG_SECONDS / 60} minutes, and was stopped.`,
        );
        child.kill('SIGKILL');
        // A process that waits on a dead drive may not die, so its reader is not left to wait for that.
        child.stdout.on('error', () => {}).destroy(hung);
        reject(hung);
      });
    }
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
