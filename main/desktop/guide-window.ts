import { BrowserWindow, desktopCapturer, globalShortcut, screen, systemPreferences } from 'electron';
import { RushesError } from '../base/errors.ts';
import { type ActionName, actions } from './actions.ts';

const SMALL_GUIDE = { width: 340, height: 400, minWidth: 260, minHeight: 180 };
const MARGIN = 24;

/** The window that the user has just picked to be watched. The page can capture that one, once, and nothing else. */
let picked: { id: string; name: string } | undefined;

export async function windowsToWatch(): Promise<{ id: string; name: string }[]> {
  if (process.platform === 'darwin' && systemPreferences.getMediaAccessStatus('screen') === 'denied') {
    throw new RushesError(
      'invalid-input',
      'Allow Rushes under Privacy & Security > Screen Recording in System Settings, then try again.',
    );
  }
  const sources = await desktopCapturer.getSources({
    types: ['window'],
    thumbnailSize: { width: 0, height: 0 },
  });
  // The guide's own words would look like the user's work.
  const handleOf = (id: string) => id.split(':')[1];
  const ours = BrowserWindow.getAllWindows().map((each) => handleOf(each.getMediaSourceId()));
  return sources.filter(({ id }) => !ours.includes(handleOf(id))).map(({ id, name }) => ({ id, name }));
}

export function pickWindowToWatch(source: { id: string; name: string }): void {
  picked = source;
}

/** Makes these actions' keys work from any program, in place of any before. Returns those that another program holds. */
export function setGlobalKeys(window: BrowserWindow, names: ActionName[]): ActionName[] {
  globalShortcut.unregisterAll();
  return names.filter(
    (name) => !globalShortcut.register(actions[name].keys!, () => window.webContents.send('action', name)),
  );
}

/** Of all that a page could open or ask for, allows the small guide and the capture of the picked window. */
export function allowGuideOnly({ webContents }: BrowserWindow): void {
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

  webContents.session.setPermissionRequestHandler((_contents, permission, grant, details) => {
    const wantsDevice = 'mediaTypes' in details && Boolean(details.mediaTypes?.length);
    grant(picked !== undefined && ['media', 'display-capture'].includes(permission) && !wantsDevice);
  });
  webContents.session.setDisplayMediaRequestHandler((_request, answer) => {
    answer({ video: picked });
    picked = undefined;
  });
}
