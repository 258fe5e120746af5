import { create } from 'zustand';
import { lengthOf, type Range } from '../../main/time/ranges.ts';
import { clamp, percent } from '../ui/numbers.ts';
import { markedRange, playheadSeconds, usePlayer } from './player.ts';

const SHORTEST_SECONDS = 1;
/** A range opens with at least this much on either side, to pull its edges into. */
const MARGIN_SECONDS = 8;

/** The part of the file that the timeline shows. */
export const useView = create<Range>(() => ({ start: 0, end: 1 }));

/** Where a time falls in the view, from 0 to 1. */
export const shareOf = (view: Range, seconds: number): number => (seconds - view.start) / lengthOf(view);

function show(start: number, seconds: number): void {
  const duration = usePlayer.getState().deck?.source.media.duration ?? 1;
  const length = Math.min(duration, Math.max(SHORTEST_SECONDS, seconds));
  const from = clamp(start, 0, duration - length);
  useView.setState({ start: from, end: from + length });
}

/** Keeps the time at `share` of the view, or else the playhead, where it is. */
export function zoom(factor: number, share = shareOf(useView.getState(), playheadSeconds() ?? 0)): void {
  const view = useView.getState();
  const length = Math.max(SHORTEST_SECONDS, lengthOf(view) / factor);
  show(view.start + share * (lengthOf(view) - length), length);
}

export function pan(share: number): void {
  const view = useView.getState();
  show(view.start + share * lengthOf(view), lengthOf(view));
}

usePlayer.subscribe((state, before) => {
  const [view, range, playhead] = [useView.getState(), markedRange(state), playheadSeconds(state)];
  if (!range || playhead === undefined) return;
  if (state.cue !== before.cue) {
    const margin = Math.max(MARGIN_SECONDS, lengthOf(range));
    show(range.start - margin, lengthOf(range) + 2 * margin);
  } else if (state.frame !== before.frame && (playhead < view.start - 0.1 || playhead > view.end)) {
    show(playhead - (state.speed > 0 ? 0.1 : 0.5) * lengthOf(view), lengthOf(view));
  }
});

/** The style that lays an element over a range. */
export const spanning = (view: Range, { start, end }: Range) => ({
  left: percent(shareOf(view, start)),
  width: percent((end - start) / lengthOf(view)),
});
