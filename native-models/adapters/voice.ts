import { SILERO } from '../catalogue/ready-made.ts';
import { defineModel } from '../model.ts';
import { floatsOf, floatTensor, openSession, runtime } from '../runtime.ts';

export const VOICE_STEP_SAMPLES = 512;
const CONTEXT_SAMPLES = 64;
const STATE_WIDTH = 128;
/** The network is recurrent, so a batch is made by cutting the audio into stretches that run side by side. */
const STRETCH_STEPS = 320;
/** Each stretch starts this many steps early, to give the network's state time to settle. */
const RUN_IN_STEPS = 32;

/** From 16 kHz samples to the probability of a voice in each step of `VOICE_STEP_SAMPLES`. */
export const voiceModel = defineModel({
  purpose: 'Telling speech from other sound',
  source: SILERO,
  async load(files, placement) {
    const session = await openSession(files['silero_vad.onnx'], placement);
    const sr = new (runtime().Tensor)('int64', BigInt64Array.of(16_000n), []);
    const width = CONTEXT_SAMPLES + VOICE_STEP_SAMPLES;
    return {
      async run(samples: Float32Array) {
        const probabilities = new Float32Array(Math.ceil(samples.length / VOICE_STEP_SAMPLES));
        const stretches = Math.ceil(probabilities.length / STRETCH_STEPS);
        let state = floatTensor(new Float32Array(2 * stretches * STATE_WIDTH), [2, stretches, STATE_WIDTH]);
        const input = new Float32Array(stretches * width);
        for (let step = -RUN_IN_STEPS; step < Math.min(STRETCH_STEPS, probabilities.length); step++) {
          input.fill(0);
          for (let row = 0; row < stretches; row++) {
            const end = (row * STRETCH_STEPS + step + 1) * VOICE_STEP_SAMPLES;
            if (end > 0)
              input.set(
                samples.subarray(Math.max(0, end - width), end),
                row * width + Math.max(0, width - end),
              );
          }
          const { output, stateN } = await session.run({
            input: floatTensor(input, [stretches, width]),
            state,
            sr,
          });
          state = stateN!;
          if (step >= 0)
            floatsOf(output).forEach((value, row) => (probabilities[row * STRETCH_STEPS + step] = value));
        }
        return probabilities;
      },
    };
  },
});
