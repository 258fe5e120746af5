import { type BrowserWindow, globalShortcut, screen } from 'electron';
import { type ActionName, actions } from './actions.ts';

const SMALL_GUIDE = { width: 340, height: 400, minWidth: 260, minHeight: 180 };
const MARGIN = 24;

/** Makes these actions' keys work from any program, in place of any before. Returns those that another program holds. */
export function setGlobalKeys(window: BrowserWindow, names: ActionName[]): ActionName[] {
  globalShortcut.unregisterAll();
  return names.filter(
    (name) => !globalShortcut.register(actions[name].keys!, () => window.webContents.send('action', name)),
  );
}

/** Of all the windows that a page could open, allows only the small guide. */
export function allowSmallGuideOnly({ webContents }: BrowserWindow): void {
  // The small guide is a blank window that the page draws into, so it has no code and no bridge of its own.
  webContents.setWindowOpenHandler(({ url, frameName }) => {
    if (url !== 'about:blank' || frameName !== 'small-guide') return { action: 'deny' };
    const area = screen.getDisplayNearestPoint(screen.getCursorScreenPoint()).workArea;
    const place = { x: area.x + area.width - SMALL_GUIDE.width - MARGIN, y: area.y + MARGIN };
    return {
      action: 'allow',
      overrideBrowserWindowOptions: {
        ...SMALL_GUIDE,
        ...place,
        alwaysOnTop: true,
        fullscreenable: false,
        show: false,
      },
    };
  });
  webContents.on('did-create-window', (small) => {
    small.removeMenu();
    small.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    small.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    small.webContents.on('will-navigate', (event) => event.preventDefault());
    // The keys stay with the editor.
    small.showInactive();
  });
}
