import { readFileSync } from 'node:fs';
import { GRAPH_VERSION } from '../built-graphs.ts';
import { SILERO } from '../catalogue/ready-made.ts';
import { keptBytes } from '../kept-bytes.ts';
import { defineModel } from '../model.ts';
import { floatsOf, floatTensor, openSession } from '../runtime.ts';

export const VOICE_STEP_SAMPLES = 512;
const WINDOW_SAMPLES = 64 + VOICE_STEP_SAMPLES;
/** The network is recurrent, and starts afresh after this many steps. */
const STRETCH_STEPS = 320;
/** Each stretch starts this many steps early, to give the network's state time to settle. */
const RUN_IN_STEPS = 32;
/** A recording is best given in pieces of this many steps. */
export const VOICE_PIECE_STEPS = 4 * STRETCH_STEPS;
/** The steps before a piece that bear on it. */
export const VOICE_LEAD_STEPS = RUN_IN_STEPS + 1;

/** From 16 kHz samples to the probability of a voice in each step of `VOICE_STEP_SAMPLES`, from step `first` on. */
export const voiceModel = defineModel({
  purpose: 'Telling speech from other sound',
  source: SILERO,
  async load(files, placement) {
    const built = await keptBytes(['voice', SILERO.files, GRAPH_VERSION], async () => {
      const [{ Graph }, { voiceDetector }] = await Promise.all([
        import('../graph/graph.ts'),
        import('../graph/silero.ts'),
      ]);
      const graph = new Graph('fp32');
      voiceDetector(graph, readFileSync(files['silero_vad.onnx']));
      return Buffer.from(graph.encode());
    });
    const session = await openSession(built, placement, true);
    const windows = new Float32Array((RUN_IN_STEPS + STRETCH_STEPS) * WINDOW_SAMPLES);
    return {
      async run({ samples, first }: { samples: Float32Array; first: number }) {
        const all = new Float32Array(Math.ceil(samples.length / VOICE_STEP_SAMPLES) - first);
        for (let start = 0; start < all.length; start += STRETCH_STEPS) {
          const steps = RUN_IN_STEPS + Math.min(STRETCH_STEPS, all.length - start);
          windows.fill(0);
          for (let row = 0; row < steps; row++) {
            const end = (first + start + row - RUN_IN_STEPS + 1) * VOICE_STEP_SAMPLES;
            const missing = Math.max(0, WINDOW_SAMPLES - end);
            if (end > 0)
              windows.set(
                samples.subarray(end - WINDOW_SAMPLES + missing, end),
                row * WINDOW_SAMPLES + missing,
              );
          }
          const { chances } = await session.run({
            windows: floatTensor(windows.subarray(0, steps * WINDOW_SAMPLES), [steps, WINDOW_SAMPLES]),
          });
          all.set(floatsOf(chances).subarray(RUN_IN_STEPS), start);
        }
        return all;
      },
    };
  },
});
