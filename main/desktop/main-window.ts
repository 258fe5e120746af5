import { join } from 'node:path';
import { BrowserWindow, type Rectangle, screen } from 'electron';
import { clamp } from '../base/numbers.ts';
import { allowSmallGuideOnly } from './guide-window.ts';
import { allowPickedCaptureOnly } from './window-capture.ts';
import type { WindowState } from './window-state.ts';

const FIRST_SIZE = { width: 1440, height: 900 };
const SMALLEST_SIZE = { minWidth: 1024, minHeight: 600 };
/** The page's own background, so that nothing flashes before it is drawn. */
const BACKGROUND = '#0e0f11';

/** The remembered place, moved and shrunk onto the nearest display in case its own has been unplugged. */
function placeOnScreen(remembered: Rectangle | undefined): Partial<Rectangle> {
  const area = (remembered ? screen.getDisplayMatching(remembered) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min((remembered ?? FIRST_SIZE).width, area.width);
  const height = Math.min((remembered ?? FIRST_SIZE).height, area.height);
  if (!remembered) return { width, height };
  return {
    x: clamp(remembered.x, area.x, area.x + area.width - width),
    y: clamp(remembered.y, area.y, area.y + area.height - height),
    width,
    height,
  };
}

export function createMainWindow(state: WindowState): BrowserWindow {
  const window = new BrowserWindow({
    ...placeOnScreen(state.current.bounds),
    ...SMALLEST_SIZE,
    title: 'Rushes',
    icon: join(import.meta.dirname, 'icon.png'),
    backgroundColor: BACKGROUND,
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spelling checker downloads its dictionaries, and nothing but models may be fetched.
      spellcheck: false,
    },
  });
  if (state.current.maximized) window.maximize();
  window.on('close', () => {
    state.change({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }).catch(console.error);
  });

  const { webContents } = window;
  allowSmallGuideOnly(window);
  allowPickedCaptureOnly(window);
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') webContents.reload();
  });
  return window;
}
