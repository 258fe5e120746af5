import { BrowserWindow, desktopCapturer, systemPreferences } from 'electron';
import { RushesError } from '../base/errors.ts';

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

/** Of all that a page could ask for, allows only the capture of the picked window. */
export function allowPickedCaptureOnly({ webContents }: BrowserWindow): void {
  webContents.session.setPermissionCheckHandler(() => false);
  webContents.session.setPermissionRequestHandler((_contents, permission, grant, details) => {
    const wantsDevice = 'mediaTypes' in details && Boolean(details.mediaTypes?.length);
    grant(picked !== undefined && ['media', 'display-capture'].includes(permission) && !wantsDevice);
  });
  webContents.session.setDisplayMediaRequestHandler((_request, answer) => {
    answer({ video: picked });
    picked = undefined;
  });
}
