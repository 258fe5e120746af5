import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type ActionName, actions, type Menu as MenuName } from './actions.ts';

const MAC = process.platform === 'darwin';
const LINE: MenuItemConstructorOptions = { type: 'separator' };

const BUILT_IN_ITEMS: Record<MenuName, MenuItemConstructorOptions[]> = {
  File: [LINE, { role: MAC ? 'close' : 'quit' }],
  Edit: [LINE, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
  Search: [],
  Playback: [],
  'Cut List': [],
  Guide: [],
  View: [
    LINE,
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    LINE,
    { role: 'togglefullscreen' },
  ],
  Help: MAC ? [] : [LINE, { role: 'about' }],
};

/** The page handles keys itself, since it knows when one is being typed. The menu only shows them. */
export function installMenu(perform: (action: ActionName) => void): void {
  const itemsOf = (menu: string): MenuItemConstructorOptions[] =>
    Object.entries(actions)
      .filter(([, action]) => action.menu === menu)
      .flatMap(([name, { label, keys, startsGroup }]) => [
        ...(startsGroup ? [LINE] : []),
        {
          id: name,
          label,
          // macOS registers every accelerator that it shows, and would take plain letters from text fields.
          accelerator: MAC && !keys?.startsWith('CmdOrCtrl') ? undefined : keys,
          registerAccelerator: false,
          click: () => perform(name as ActionName),
        },
      ]);
  const menus: MenuItemConstructorOptions[] = Object.entries(BUILT_IN_ITEMS).map(([label, builtIn]) => ({
    label,
    submenu: [...itemsOf(label), ...builtIn],
  }));
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      MAC ? [{ role: 'appMenu' }, ...menus.toSpliced(-1, 0, { role: 'windowMenu' })] : menus,
    ),
  );
}
