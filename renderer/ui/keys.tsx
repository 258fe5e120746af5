import type { KeyboardEvent } from 'react';
import type { ActionName } from '../../main/desktop/actions.ts';
import { session } from '../app/session.ts';

const ARROWS = { Left: '←', Right: '→', Up: '↑', Down: '↓' };
const NAMES: Record<string, string> = session.mac
  ? { ...ARROWS, CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥' }
  : { ...ARROWS, CmdOrCtrl: 'Ctrl' };

export function Keys({ keys }: { keys: string }) {
  const names = keys.split('+').map((key) => NAMES[key] ?? key);
  return <kbd>{names.join(session.mac ? '' : '+')}</kbd>;
}

export function Shortcut({ action }: { action: ActionName }) {
  const { keys } = session.actions[action];
  return keys && <Keys keys={keys} />;
}

/** Whether a key was pressed on the element itself, with no modifier but Shift. */
export const isPlainKey = ({ target, currentTarget, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  target === currentTarget && !altKey && !ctrlKey && !metaKey;
