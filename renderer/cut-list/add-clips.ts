import type { SavedClip } from '../../main/library/cut-lists.ts';
import type { EdgeFinder } from '../player/exact-marks.ts';
import { appendClips, correctEdges, whenSaved } from './cut-list.ts';

let correcting: Promise<unknown> = Promise.resolve();

/** Resolves when every clip that has been added has its exact edges, and the list is saved. */
export const whenExact = (): Promise<unknown> =>
  whenSaved()
    .then(() => correcting)
    .then(whenSaved);

/** The clips appear at once. Those with `findEdges` move to their exact edges as these are found. */
export function addClips(clips: (SavedClip & { findEdges?: EdgeFinder })[]): Promise<void> {
  const appending = appendClips(clips);
  correcting = Promise.allSettled([appending, correcting]).then(async ([added]) => {
    if (added.status === 'rejected') return;
    for (const [index, clip] of added.value.entries()) {
      const edges = await clips[index]!.findEdges?.().catch(() => undefined);
      if (edges) correctEdges(clip, edges);
    }
  });
  return appending.then(() => {});
}
