import { create } from 'zustand';
import type { Progress } from '../../main/base/job.ts';
import type { LibraryStatus } from '../../main/library/status.ts';
import { call, desktop, failedWith } from '../bridge/calls.ts';
import { tell } from '../ui/messages.tsx';
import { busyWith } from '../ui/progress.tsx';
import { counted } from '../ui/words.ts';

const POLL_MILLISECONDS = 1000;
/** Asking after a very large library takes no more than this share of the time. */
const POLL_SHARE = 0.1;
const IDLE_TASK = 'Watching folders';
/** An indexing process that dies more often than this in a minute is left stopped, with its reason shown. */
const RESTARTS_A_MINUTE = 3;

interface LibraryState {
  status?: LibraryStatus;
  /** Why the library cannot be opened. */
  failure?: string;
  /** What indexing is doing, unless it has nothing to do. */
  progress?: Progress;
  /** Why indexing has stopped. */
  indexingFailure?: string;
}

export const useLibrary = create<LibraryState>(() => ({}));
const { getState: get, setState: set } = useLibrary;

export async function lookAtLibrary(): Promise<void> {
  try {
    const status = await call('status', {});
    if (get().failure || JSON.stringify(status) !== JSON.stringify(get().status))
      set({ status, failure: undefined });
  } catch (error) {
    // The next look starts the process again.
    if (!failedWith(error, 'process-crashed') || !get().status) set({ failure: (error as Error).message });
  }
}

let watching = false;

/** Indexes whatever is left to do, and whatever arrives, for as long as the window is open. */
export async function keepIndexing(): Promise<void> {
  if (watching) return;
  watching = true;
  set({ indexingFailure: undefined });
  const onProgress = (progress: Progress) =>
    set({ progress: progress.task === IDLE_TASK ? undefined : progress });
  for (const crashes: number[] = []; watching;) {
    await call('watch', {}, { onProgress }).catch((error: Error) => {
      const recent = crashes.filter((at) => Date.now() - at < 60_000).length;
      crashes.push(Date.now());
      watching = failedWith(error, 'process-crashed') && recent < RESTARTS_A_MINUTE;
      if (!watching) set({ progress: undefined, indexingFailure: error.message });
    });
  }
}

/** Has indexing look again at what it could not do, or would now do differently. */
export async function restartIndexing(): Promise<void> {
  await retry();
  void keepIndexing();
}

/** Looks at the library now, and from then on. */
export async function followLibrary(): Promise<void> {
  const began = performance.now();
  await lookAtLibrary();
  const rest = get().status?.assets ? (performance.now() - began) / POLL_SHARE : 0;
  setTimeout(() => void followLibrary(), Math.min(5 * POLL_MILLISECONDS, Math.max(POLL_MILLISECONDS, rest)));
}

async function thenLook(work: Promise<unknown>): Promise<void> {
  await work;
  await lookAtLibrary();
}

export async function addPaths(paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const before = get().status?.sources.length;
  await call('addSources', { paths });
  // It is true from this moment, though the indexing process may take a second to say so.
  if (before === 0) set({ progress: busyWith('Reading files') });
  await lookAtLibrary();
  void keepIndexing();
}

export const chooseAndAdd = async (kind: 'folders' | 'files'): Promise<void> =>
  addPaths(await desktop('choose', { kind, title: 'Add footage to the library' }));

export const togglePause = (): Promise<void> => thenLook(call(get().status?.paused ? 'resume' : 'pause', {}));

export const setGentle = (on: boolean): Promise<void> => thenLook(call('gentle', { on }));

export const retry = (paths: string[] = []): Promise<void> => thenLook(call('retry', { paths }));

export const removeFromLibrary = (path: string): Promise<void> => thenLook(call('remove', { paths: [path] }));

export async function relink(): Promise<void> {
  const [to] = await desktop('choose', { kind: 'folder', title: 'Where is the offline footage now?' });
  if (!to) return;
  const { relinked, stillOffline } = await call('relink', { to });
  await lookAtLibrary();
  if (relinked === 0) return tell({ text: `None of the offline footage is in ${to}.`, failure: true });
  tell({
    text: `Relinked ${counted(relinked, 'file')}.${stillOffline > 0 ? ` Still offline: ${stillOffline}.` : ''}`,
  });
}

export async function chooseLibrary(): Promise<void> {
  const title = 'Choose a library’s folder, or an empty one for a new library';
  const [folder] = await desktop('choose', { kind: 'folder', title });
  if (folder) await desktop('switchLibrary', { folder });
}

export const openDefaultLibrary = (): Promise<void> => desktop('switchLibrary', {});
