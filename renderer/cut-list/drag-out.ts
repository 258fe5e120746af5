import type { DragEvent } from 'react';
import type { Range } from '../../main/time/ranges.ts';
import { session } from '../app/session.ts';
import { call, desktop } from '../bridge/calls.ts';
import { inBackground, tell } from '../ui/messages.tsx';

export const DRAG_HINT = `Drag the clip to another application. With ${session.mac ? 'Option' : 'Alt'}, its whole source file`;

/** Rendering that takes longer than this is mentioned. */
const PATIENCE_MILLISECONDS = 400;

async function drag(clip: Range & { assetId: number }, whole: boolean): Promise<void> {
  if (!whole) {
    let released = false;
    addEventListener('pointerup', () => (released = true), { once: true });
    const notice = setTimeout(
      () => tell({ text: 'Rendering the clip. Keep holding…' }),
      PATIENCE_MILLISECONDS,
    );
    await call('renderClip', clip).finally(() => clearTimeout(notice));
    // A drag that begins with no button held would drop at once, wherever the pointer is.
    if (released) return tell({ text: 'The clip is ready. Drag it again.' });
  }
  await desktop('dragOut', { ...clip, whole });
}

/** Props that make an element drag a clip out of the window as a file. */
export const dragOut = (clip: () => Range & { assetId: number }, { whole = false } = {}) => ({
  draggable: true,
  onDragStart(event: DragEvent) {
    event.preventDefault();
    event.stopPropagation();
    const { assetId, start, end } = clip();
    inBackground(drag({ assetId, start, end }, whole || event.altKey));
  },
});
