import { create } from 'zustand';
import type { ServiceInput } from '../../main/desktop/services.ts';
import { call, desktop } from '../bridge/calls.ts';
import { tell } from '../ui/messages.tsx';
import { FrameSampler } from './frame-sampler.ts';
import { takeHint, useGuide } from './guide.ts';

declare const MediaStreamTrackProcessor: new (options: {
  track: MediaStreamTrack;
  maxBufferSize: number;
}) => {
  readable: ReadableStream<VideoFrame>;
};

const FRAMES_A_SECOND = 5;
/** Reading takes no more than this share of the time, however much the window changes. It can save up for a burst. */
const BUDGET = { share: 0.15, mostMilliseconds: 4000 };
/** On a busy computer a frame takes long with little work, and the hint must not stall for that. */
const LONGEST_REST_MILLISECONDS = 5000;
/** The reader leaves faint text for later frames, so a still window is read this many times more. */
const SECOND_LOOKS = 2;

interface Watched {
  name: string;
  /** Set once the first frame has been read. */
  isReady: boolean;
  stop: () => void;
}

export const useWatch = create<{ watched?: Watched }>(() => ({}));

export const stopWatching = (): void => useWatch.getState().watched?.stop();

async function follow(track: MediaStreamTrack, tutorial: number, watch: string, onRead: () => void) {
  const sampler = new FrameSampler();
  let [saved, savedAt, looksOwed] = [BUDGET.mostMilliseconds, performance.now(), 0];
  let isFirst = true;
  for await (const captured of new MediaStreamTrackProcessor({ track, maxBufferSize: 1 }).readable) {
    const began = performance.now();
    const taken = sampler.take(captured, looksOwed > 0);
    captured.close();
    if (!taken) continue;
    looksOwed = taken.changed ? SECOND_LOOKS : looksOwed - 1;
    const { hint } = await call('watchFrame', { tutorial, watch, frame: taken.frame });
    if (track.readyState === 'ended') return;
    if (hint) takeHint(tutorial, hint);
    // The first frame loads the models and is read whole.
    if (isFirst) onRead();
    const now = performance.now();
    saved =
      Math.min(BUDGET.mostMilliseconds, saved + BUDGET.share * (now - savedAt)) - (isFirst ? 0 : now - began);
    [savedAt, isFirst] = [now, false];
    saved = Math.max(saved, -LONGEST_REST_MILLISECONDS * BUDGET.share);
    if (saved < 0) await new Promise((resolve) => setTimeout(resolve, -saved / BUDGET.share));
  }
}

/** Resolves when the watch ends: by the user's wish, with the window, or when another tutorial is opened. */
export async function watchWindow(source: ServiceInput<'pickWindowToWatch'>): Promise<void> {
  stopWatching();
  const [tutorial, watch] = [useGuide.getState().tutorial!.id, crypto.randomUUID()];
  await desktop('pickWindowToWatch', source);
  const stream = await navigator.mediaDevices.getDisplayMedia({ video: { frameRate: FRAMES_A_SECOND } });
  const track = stream.getVideoTracks()[0]!;
  const unsubscribe = useGuide.subscribe((state) => state.tutorial?.id !== tutorial && stop());
  function stop() {
    track.stop();
    unsubscribe();
    if (useWatch.getState().watched?.stop === stop) useWatch.setState({ watched: undefined });
  }
  const show = (isReady: boolean) => useWatch.setState({ watched: { name: source.name, isReady, stop } });
  track.addEventListener('ended', () => {
    stop();
    tell({ text: `“${source.name}” has closed, so it is no longer watched.` });
  });
  show(false);
  try {
    await follow(track, tutorial, watch, () => show(true));
  } finally {
    stop();
    await call('watchFrame', { tutorial, watch });
  }
}
