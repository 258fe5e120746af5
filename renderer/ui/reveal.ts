import { FolderOpen } from 'lucide-react';
import { desktop } from '../bridge/calls.ts';
import type { MenuItem } from './menu.tsx';
import { inBackground, tell } from './messages.tsx';
import { nameOf } from './words.ts';

export const REVEAL = { label: 'Reveal in file manager', icon: FolderOpen };

export const reveal = (path: string): void => inBackground(desktop('reveal', { path }));

export const revealItem = (path: string, online = true): MenuItem => ({
  ...REVEAL,
  disabled: !online,
  run: () => reveal(path),
});

/** Says that a file has been written, and offers to show it. */
export const tellWritten = (path: string, text = `Exported ${nameOf(path)}`): void =>
  tell({ text, button: { label: 'Reveal', run: () => reveal(path) } });
