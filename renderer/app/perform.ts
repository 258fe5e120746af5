import type { ActionName } from '../../main/desktop/actions.ts';
import { whenOpened } from '../player/player.ts';
import { inBackground } from '../ui/messages.tsx';
import { session } from './session.ts';

export type Handlers = Record<ActionName, () => unknown>;

let handlers: Handlers;

/** Panels offer actions and actions reach into panels, so the table is handed over at start-up. */
export function setHandlers(table: Handlers): void {
  handlers = table;
}

export function perform(action: ActionName): void {
  // A playback key that follows a click means what was clicked, though that may still be opening.
  const waits = session.actions[action].menu === 'Playback';
  inBackground(waits ? whenOpened().then(handlers[action]) : Promise.try(handlers[action]));
}
