import type { Action, Menu } from '../../main/desktop/actions.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Keys } from '../ui/keys.tsx';
import { session } from './session.ts';

type Entry = Pick<Action, 'label' | 'keys' | 'otherKey'>;

const inMenus = (...menus: Menu[]): Entry[] =>
  Object.values(session.actions).filter(({ menu, keys }) => menus.includes(menu) && keys);

const IN_A_LIST: Entry[] = [
  { label: 'Move About', keys: 'Up', otherKey: 'Down' },
  { label: 'Play', keys: 'Enter' },
  { label: 'Remove Clip', keys: 'Delete' },
  { label: 'More Commands', keys: 'Shift+F10' },
];

const COLUMNS: Record<string, Entry[]>[] = [
  { Playback: inMenus('Playback'), 'In a List': IN_A_LIST },
  { Search: inMenus('Search'), 'Cut List': inMenus('Cut List', 'Edit'), Guide: inMenus('Guide') },
  {
    'Go To': inMenus('View'),
    General: inMenus('File', 'Help'),
    'In the Transcript': [
      { label: 'Go by Word', keys: 'Left', otherKey: 'Right' },
      { label: 'Select Words', keys: 'Shift+Left', otherKey: 'Shift+Right' },
      { label: 'Correct Word', keys: 'Enter' },
    ],
  },
];

export function ShortcutSheet() {
  return (
    <Dialog title="Keyboard shortcuts" className="shortcut-sheet">
      {COLUMNS.map((groups, column) => (
        <div key={column} className="grow">
          {Object.entries(groups).map(([title, entries]) => (
            <section key={title}>
              <h3 className="heading">{title}</h3>
              <dl>
                {entries.map(({ label, keys, otherKey }) => (
                  <div key={label} className="row">
                    <dt className="grow clipped">{label.replace('…', '')}</dt>
                    <dd className="tools">
                      <Keys keys={keys!} />
                      {otherKey && <Keys keys={otherKey} />}
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      ))}
    </Dialog>
  );
}
