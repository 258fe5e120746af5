import { resolve } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { findElectron } from '../../../main/cli/find-electron.ts';

export const PROJECT = resolve(import.meta.dirname, '../../..');
export const electron = findElectron();

/** A virtual display has no graphics card, and a container's root has no sandbox. */
export const ELECTRON_SWITCHES = ['--disable-gpu', '--no-sandbox', '--mute-audio'];

/** Enough for a first run, which builds the models. Set less to see a failure sooner. */
export const PATIENCE_MILLISECONDS = Number(process.env.RUSHES_PATIENCE ?? 300_000);

export interface RunningWindow {
  app: ElectronApplication;
  page: Page;
  /** Rejects if the page has had an uncaught error. */
  close(): Promise<void>;
}

export async function launch(env: Record<string, string> = {}): Promise<RunningWindow> {
  if (electron.problem !== undefined) throw new Error(electron.problem);
  const app = await _electron.launch({
    executablePath: electron.path,
    args: [PROJECT, ...ELECTRON_SWITCHES],
    env: { ...(process.env as Record<string, string>), ...env },
  });
  const page = await app.firstWindow();
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  async function close() {
    await app.close();
    if (errors[0]) throw errors[0];
  }
  return { app, page, close };
}

export async function resize({ app, page }: RunningWindow, width: number, height: number): Promise<void> {
  await app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]!.setContentSize(...size), [
    width,
    height,
  ] as const);
  await page.waitForFunction((wanted) => innerWidth === wanted, width);
}

/** Makes the system's open and save dialogs, which no test can click, answer with `path`. */
export function answerDialogsWith({ app }: RunningWindow, path: string): Promise<void> {
  return app.evaluate(({ dialog }, answer) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [answer] });
    dialog.showSaveDialog = async () => ({ canceled: false, filePath: answer });
  }, path);
}

/** Records the paths that are handed to the file manager or to a drag, in place of handing them over. */
export async function recordHandovers({ app }: RunningWindow): Promise<() => Promise<string[]>> {
  const record = await app.evaluateHandle(({ shell, BrowserWindow }) => {
    const paths: string[] = [];
    shell.showItemInFolder = (path) => void paths.push(path);
    BrowserWindow.getAllWindows()[0]!.webContents.startDrag = ({ file }) => void paths.push(file);
    return paths;
  });
  return () => record.jsonValue();
}

/** Drops files on the window as the system would. */
export async function dropOnWindow(
  { page }: Pick<RunningWindow, 'page'>,
  files: string[],
  whileOver?: () => Promise<void>,
): Promise<void> {
  const devTools = await page.context().newCDPSession(page);
  const drag = { x: 500, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  await devTools.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await devTools.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
  await whileOver?.();
  await devTools.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  await devTools.detach();
}

/** Kills the utility processes of this window, and returns how many there were. */
export function killWorkers({ app }: RunningWindow): Promise<number> {
  return app.evaluate((electron) => {
    const workers = electron.app.getAppMetrics().filter(({ name }) => name?.startsWith('Rushes '));
    for (const { pid } of workers) process.kill(pid, 'SIGKILL');
    return workers.length;
  });
}
