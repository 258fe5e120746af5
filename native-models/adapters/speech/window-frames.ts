import { QUERY_PARTS } from '../../graph/byte-attention.ts';
import { WINDOW_FRAMES, WINDOW_SAMPLES } from '../../graph/whisper.ts';

// Whisper expects 30 s, and pads less with silence. Most of that silence need not be encoded: some frames
// of it, spread to the window's end, tell the model that nothing more is said. With too few, it repeats itself.

const FRAME_SAMPLES = WINDOW_SAMPLES / WINDOW_FRAMES;
/** Frames of silence that are kept after the sound, and how many more stand for the rest. */
const SILENCE = { following: 50, spread: 224 };

const leadingFrames = (samples: Float32Array) =>
  Math.ceil(samples.length / FRAME_SAMPLES) + SILENCE.following;

/** Three seconds. Less may be a sneeze or a cough, which the model is sure to tell from words only in a whole window. */
const SHORTEST_CUT_SAMPLES = 48_000;

export const framesNeeded = (samples: Float32Array): number =>
  samples.length < SHORTEST_CUT_SAMPLES
    ? WINDOW_FRAMES
    : Math.min(
        WINDOW_FRAMES,
        QUERY_PARTS * Math.ceil((leadingFrames(samples) + SILENCE.spread) / QUERY_PARTS),
      );

/** The encoder's inputs for `count` frames, which is at least what `framesNeeded` gives. */
export function layOut(window: Float32Array, count: number) {
  const leading = count === WINDOW_FRAMES ? count : leadingFrames(window);
  const samples = new Float32Array(leading * FRAME_SAMPLES);
  samples.set(window);
  const stride = (WINDOW_FRAMES - leading) / (count - leading);
  const all = Array.from({ length: count }, (_, n) => n);
  return {
    samples,
    // The very last frame has the edge of the sound in it.
    frames: all.map((n) => (count === WINDOW_FRAMES ? n : Math.min(n, leading - 3))),
    positions: all.map((n) => (n < leading ? n : leading - 1 + Math.round((n - leading + 1) * stride))),
  };
}
