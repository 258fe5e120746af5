import { join } from 'node:path';
import { app, nativeTheme } from 'electron';
import { homeFolder } from '../base/folders.ts';
import { createMainWindow } from './main-window.ts';
import { installMenu } from './menu.ts';
import { answerPage } from './page-door.ts';
import { declareProtocol, PAGE_URL, serveProtocol } from './protocol.ts';
import { WindowState } from './window-state.ts';
import { Workers } from './workers.ts';

function open(): void {
  const state = new WindowState(app.commandLine.getSwitchValue('library') || undefined);
  const workers = new Workers(state.libraryFolder);
  nativeTheme.themeSource = 'dark';
  serveProtocol(workers);
  installMenu((action) => window.webContents.send('action', action));
  const window = createMainWindow(state);
  answerPage({ window, workers, state });
  void window.loadURL(PAGE_URL);

  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  // The page starts the watching and indexing, so on macOS too the app ends with its window.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.all([workers.stop(), state.settled()]).then(() => app.exit());
  });
}

app.setPath('userData', join(homeFolder(), 'chromium'));
if (app.requestSingleInstanceLock()) {
  declareProtocol();
  void app.whenReady().then(open);
} else {
  console.error('Rushes is already open.');
  app.quit();
}
