import type { ActionName } from '../../main/desktop/actions.ts';
import { inBackground } from '../ui/messages.tsx';

export type Handlers = Record<ActionName, () => unknown>;

let handlers: Handlers;

/** Panels offer actions and actions reach into panels, so the table is handed over at start-up. */
export function setHandlers(table: Handlers): void {
  handlers = table;
}

export function perform(action: ActionName): void {
  inBackground(Promise.try(handlers[action]));
}
