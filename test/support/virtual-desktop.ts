import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import which from 'which';
import { ffmpeg } from './ffmpeg.ts';

const PROGRAMS = ['Xvfb', 'openbox', 'xdotool', 'featherpad', 'espeak-ng'];
const missing = PROGRAMS.filter((name) => !which.sync(name, { nothrow: true }));

/** Why there can be no virtual desktop here, if there cannot. */
export const desktopProblem = missing.length > 0 && `${missing.join(', ')} not found.`;

export async function until<Value>(read: () => Promise<Value> | Value): Promise<NonNullable<Value>> {
  for (const began = Date.now(); Date.now() - began < 120_000; await sleep(50)) {
    const value = await Promise.try(read).catch(() => undefined);
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${read.toString()}`);
}

/** A display of its own with a window manager, so that no key is ever sent to the user's desktop. */
export class VirtualDesktop implements Disposable {
  readonly #children: ChildProcess[] = [];
  readonly env: Record<string, string> = { WAYLAND_DISPLAY: '', XDG_SESSION_TYPE: 'x11' };

  async open(): Promise<this> {
    const server = spawn('Xvfb', [
      '-displayfd',
      '1',
      '-nolisten',
      'tcp',
      '-screen',
      '0',
      '1600x1000x24',
      '-noreset',
    ]);
    this.#children.push(server);
    const [number] = (await once(server.stdout, 'data')) as [Buffer];
    this.env.DISPLAY = `:${number.toString().trim()}`;
    this.start('openbox', []);
    await until(() => this.xdotool('get_num_desktops'));
    return this;
  }

  start(program: string, args: string[], env: Record<string, string> = {}, uid?: number): ChildProcess {
    const child = spawn(program, args, {
      env: { ...process.env, ...this.env, ...env },
      stdio: 'ignore',
      uid,
    });
    this.#children.push(child);
    return child;
  }

  async xdotool(...args: (string | number)[]): Promise<string> {
    const env = { ...process.env, ...this.env };
    return (await promisify(execFile)('xdotool', args.map(String), { env })).stdout.trim();
  }

  /** One window's picture as it is now, as a BMP file's bytes. */
  grab(window: string): Buffer {
    const input = [
      '-f',
      'x11grab',
      '-draw_mouse',
      0,
      '-window_id',
      window,
      '-probesize',
      32,
      '-i',
      this.env.DISPLAY!,
    ];
    return ffmpeg(...input, '-frames:v', 1, '-c:v', 'bmp', '-pix_fmt', 'bgr24', '-f', 'image2pipe', '-');
  }

  [Symbol.dispose](): void {
    for (const child of this.#children.toReversed()) child.kill();
  }
}
