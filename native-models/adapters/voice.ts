import { readFileSync } from 'node:fs';
import { GRAPH_VERSION } from '../built-graphs.ts';
import { SILERO } from '../catalogue/ready-made.ts';
import { keptBytes } from '../kept-bytes.ts';
import { defineModel } from '../model.ts';
import { floatsOf, floatTensor, openSession } from '../runtime.ts';

export const VOICE_STEP_SAMPLES = 512;
const WINDOW_SAMPLES = 64 + VOICE_STEP_SAMPLES;
/** The network is recurrent, so a batch is made by cutting the audio into stretches that run side by side. */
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
    const built = await keptBytes([SILERO.files, GRAPH_VERSION], async () => {
      const [{ Graph }, { voiceDetector }] = await Promise.all([
        import('../graph/graph.ts'),
        import('../graph/silero.ts'),
      ]);
      const graph = new Graph('fp32');
      voiceDetector(graph, readFileSync(files['silero_vad.onnx']));
      return Buffer.from(graph.encode());
    });
    const session = await openSession(built, placement);
    return {
      async run({ samples, first }: { samples: Float32Array; first: number }) {
        const wanted = Math.ceil(samples.length / VOICE_STEP_SAMPLES) - first;
        const [steps, stretches] = [
          RUN_IN_STEPS + Math.min(STRETCH_STEPS, wanted),
          Math.ceil(wanted / STRETCH_STEPS),
        ];
        const windows = new Float32Array(steps * stretches * WINDOW_SAMPLES);
        for (let row = 0; row < steps * stretches; row++) {
          const step = first + (row % stretches) * STRETCH_STEPS + Math.floor(row / stretches) - RUN_IN_STEPS;
          const end = (step + 1) * VOICE_STEP_SAMPLES;
          const missing = Math.max(0, WINDOW_SAMPLES - end);
          if (end > 0)
            windows.set(
              samples.subarray(end - WINDOW_SAMPLES + missing, end),
              row * WINDOW_SAMPLES + missing,
            );
        }
        const { chances } = await session.run({
          windows: floatTensor(windows, [steps, stretches, WINDOW_SAMPLES]),
        });
        return new Float32Array(wanted).map(
          (_, n) =>
            floatsOf(chances)[
              (RUN_IN_STEPS + (n % STRETCH_STEPS)) * stretches + Math.floor(n / STRETCH_STEPS)
            ]!,
        );
      },
    };
  },
});
