import { YAMNET } from '../catalogue/ready-made.ts';
import { defineModel } from '../model.ts';
import { floatsOf, floatTensor, openSession } from '../runtime.ts';

export const SOUND_CLASSES = 521;
/** The model hears this many samples at once, and then moves on by a step. */
export const SOUND_WINDOW_SAMPLES = 15_600;
export const SOUND_STEP_SAMPLES = 7680;

/** From 16 kHz samples, one window and any number of steps long, to each window's probability of each class. */
export const soundModel = defineModel({
  purpose: 'Sound search',
  source: YAMNET,
  async load(files, placement) {
    const session = await openSession(files['yamnet.onnx'], placement);
    return {
      async run(samples: Float32Array) {
        const waveform = floatTensor(samples, [samples.length]);
        return floatsOf((await session.run({ waveform }, ['output_0'])).output_0);
      },
    };
  },
});
