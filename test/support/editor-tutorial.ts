import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ffmpeg } from './ffmpeg.ts';
import { put } from './library.ts';
import { until, type VirtualDesktop } from './virtual-desktop.ts';

/** A task in the text editor FeatherPad. Each step has its words, and the keys that do it. */
export const TASK = [
  { keys: 'ctrl+j', words: 'First, open the jump bar, and go to the line that you want to change.' },
  { keys: 'ctrl+r', words: 'Next, open the replacement panel, and type the new word.' },
  { keys: 'ctrl+alt+p', words: 'Now we will show the side pane, with the list of files.' },
  { keys: 'ctrl+n', words: 'Finally, create a new tab for your notes.' },
];
const GREETING = 'Hello everyone, and welcome back to my channel.';
const FAREWELL = 'Thanks for watching, and see you next time.';

/** Each part of the recording lasts this long. Its words start at once, and its keys are pressed halfway. */
export const PART_SECONDS = 6;

const CARET_BYTES = 300;
/** FeatherPad greets root with a banner, which goes by itself at some point of the task. */
const USER = process.getuid?.() === 0 ? 65_534 : undefined;

export interface Editor {
  window: string;
  /** Resolves when they are sent. */
  press(keys: string): Promise<unknown>;
  type(text: string): Promise<unknown>;
  close(): Promise<unknown>;
}

export async function openEditor(
  desktop: VirtualDesktop,
  name: string,
  text: string,
  size: [number, number],
) {
  const home = mkdtempSync(join(tmpdir(), 'rushes-editor-'));
  chmodSync(home, 0o777);
  put(
    join(home, 'featherpad/fp.conf'),
    `[window]\nsize=@Size(${size.join(' ')})\nhideSearchbar=true\n[text]\nfont="DejaVu Sans,11"\n`,
  );
  const env = { HOME: home, XDG_CONFIG_HOME: home, DBUS_SESSION_BUS_ADDRESS: 'disabled:', LC_ALL: 'C.UTF-8' };
  const child = desktop.start('featherpad', ['--standalone', put(join(home, name), text)], env, USER);
  child.once('exit', () => rmSync(home, { recursive: true, force: true }));
  chmodSync(join(home, name), 0o666);
  const window = await until(() =>
    desktop.xdotool('search', '--onlyvisible', '--pid', child.pid!, '--name', '.txt'),
  );
  const inFront = (...args: string[]) => desktop.xdotool('windowactivate', '--sync', window, ...args);
  return {
    window,
    press: (keys) => inFront('key', keys),
    type: (words) => inFront('type', words),
    close: () => (child.kill('SIGKILL'), once(child, 'exit')),
  } satisfies Editor;
}

/** The window's picture once it is other than `before` and has come to rest. Only the caret may still blink. */
async function settled(desktop: VirtualDesktop, { window }: Editor, before?: Buffer): Promise<Buffer> {
  const differ = (a: Buffer, b: Buffer) => a.filter((byte, n) => byte !== b[n]).length > CARET_BYTES;
  let last = before;
  return until(async () => {
    await sleep(150);
    const [earlier, now] = [last, (last = desktop.grab(window))];
    return earlier && !differ(earlier, now) && (!before || differ(before, now)) ? now : undefined;
  });
}

/**
 * Does the task in the real program, and makes a narrated film of it. Each state is grabbed from the display
 * and held for its share of the film, so that a slow computer makes the same film.
 */
export async function recordTutorial(desktop: VirtualDesktop, folder: string): Promise<string> {
  const text = 'The fishing boats leave the harbour at dawn.\nGulls follow them past the lighthouse.\n';
  const editor = await openEditor(desktop, 'harbour.txt', text, [800, 500]);
  // A window is plain until its program has drawn it.
  await until(() => new Set(desktop.grab(editor.window)).size > 150);
  const states = [await settled(desktop, editor)];
  for (const { keys } of TASK) {
    await editor.press(keys);
    states.push(await settled(desktop, editor, states.at(-1)));
  }
  await editor.close();

  for (let half = 0; half < 2 * (TASK.length + 2); half++)
    put(join(folder, `state${half}.bmp`), states[Math.max(0, Math.min(TASK.length, (half - 1) >> 1))]);
  const lines = [GREETING, ...TASK.map(({ words }) => words), FAREWELL];
  const voices = lines.flatMap((words, n) => {
    const path = join(folder, `voice${n}.wav`);
    execFileSync('espeak-ng', ['-v', 'en-us', '-s', '155', '-w', path, words]);
    return ['-i', path];
  });
  const padded = lines.map((_, n) => `[${n + 1}]adelay=300,apad,atrim=0:${PART_SECONDS}[v${n}];`).join('');
  const narration = `${padded}${lines.map((_, n) => `[v${n}]`).join('')}concat=${lines.length}:0:1`;
  const film = join(folder, 'Editing in FeatherPad.mp4');
  ffmpeg(
    ...[
      '-framerate',
      2 / PART_SECONDS,
      '-i',
      join(folder, 'state%d.bmp'),
      ...voices,
      '-filter_complex',
      narration,
    ],
    ...['-r', 5, '-pix_fmt', 'yuv420p', '-preset', 'ultrafast', '-g', 25, film],
  );
  return film;
}
