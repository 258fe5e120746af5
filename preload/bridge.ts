import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Outcome } from '../main/base/errors.ts';
import type { Progress } from '../main/base/job.ts';
import type { ActionName } from '../main/desktop/actions.ts';

const bridge = {
  command: (id: string, name: string, input: unknown): Promise<Outcome<unknown>> =>
    ipcRenderer.invoke('command', id, name, input),
  cancel: (id: string): void => void ipcRenderer.invoke('cancel', id),
  service: (name: string, input: unknown): Promise<Outcome<unknown>> =>
    ipcRenderer.invoke('service', name, input),
  onProgress: (listener: (id: string, progress: Progress) => void): void =>
    void ipcRenderer.on('progress', (_event, id: string, progress: Progress) => listener(id, progress)),
  onAction: (listener: (action: ActionName) => void): void =>
    void ipcRenderer.on('action', (_event, action: ActionName) => listener(action)),
  pathOf: (file: File): string => webUtils.getPathForFile(file),
};

export type Bridge = typeof bridge;

contextBridge.exposeInMainWorld('rushes', bridge);
