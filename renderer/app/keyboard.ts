import { matchKeybindingPress, parseKeybinding } from 'tinykeys';
import type { ActionName } from '../../main/desktop/actions.ts';
import { isDialogOpen } from '../ui/dialog.tsx';
import { perform } from './perform.ts';
import { session } from './session.ts';

const REPEATING: ActionName[] = [
  'previousFrame',
  'nextFrame',
  'backSecond',
  'forwardSecond',
  'zoomIn',
  'zoomOut',
  'moveClipUp',
  'moveClipDown',
  'undo',
  'redo',
];
/** With K held, J and L step, as in every editor. */
const WITH_STOP_HELD: Partial<Record<ActionName, ActionName>> = {
  shuttleBack: 'previousFrame',
  shuttleForward: 'nextFrame',
};

function pressOf(accelerator: string) {
  const binding = accelerator
    .replace('CmdOrCtrl', '$mod')
    .replace(/Left|Right|Up|Down/, 'Arrow$&')
    // Many keyboards need Shift for these.
    .replace(/[/=]$/, '[Shift]+$&');
  return parseKeybinding(binding)[0]!;
}

const BINDINGS = Object.entries(session.actions).flatMap(([name, { keys, otherKey }]) =>
  [keys, otherKey].flatMap((key) =>
    key ? [{ action: name as ActionName, press: pressOf(key), plain: !key.startsWith('CmdOrCtrl') }] : [],
  ),
);

export const isTyping = (): boolean => document.activeElement?.matches('input, select, textarea') ?? false;

export function listenToKeys(): void {
  let stopHeld = false;
  addEventListener('keyup', ({ code }) => (stopHeld &&= code !== 'KeyK'));
  addEventListener('blur', () => (stopHeld = false));
  addEventListener('keydown', (event) => {
    const binding = BINDINGS.find(({ press }) => matchKeybindingPress(event, press));
    if (!binding || event.defaultPrevented || event.isComposing || isDialogOpen()) return;
    const target = event.target as Element;
    if (binding.plain && (isTyping() || target.closest('[role=menu], [role=dialog]'))) return;
    if (event.code === 'Space' && target.matches('button')) return;
    event.preventDefault();
    stopHeld ||= binding.action === 'stop';
    const action = (stopHeld && WITH_STOP_HELD[binding.action]) || binding.action;
    if (!event.repeat || REPEATING.includes(action)) perform(action);
  });
}
