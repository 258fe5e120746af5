import { CAMPLUS } from '../catalogue/ready-made.ts';
import { Graph } from '../graph/graph.ts';
import { melFilters, powerSpectrogram } from '../graph/spectrogram.ts';
import { defineModel } from '../model.ts';
import { floatsOf, floatTensor, openSession } from '../runtime.ts';
import { toUnitLength } from '../vectors.ts';

const FRAMING = { window: 400, hop: 160, transform: 512, taper: 0.85 };
export const SPEAKER_BANDS = 80;
/** The network pools over stretches of this many frames. With exactly one, no runtime has a ragged end to treat in its own way. */
export const SPEAKER_FRAMES = 200;
const PRE_EMPHASIS = 0.97;
/** About two seconds at 16 kHz. Pre-emphasis takes one sample. */
export const SPEAKER_SAMPLES = FRAMING.window + (SPEAKER_FRAMES - 1) * FRAMING.hop + 1;

/** Kaldi's log filter bank, less its mean over time. */
function filterBank(): Uint8Array {
  const graph = new Graph('fp32');
  const samples = graph.input('samples', 'Float32Array', [1, 1, SPEAKER_SAMPLES]);
  const centred = (value: string) => graph.op('Sub', [value, graph.op('ReduceMean', [value], { axes: [2] })]);
  const emphasis = graph.constant(Float32Array.of(-PRE_EMPHASIS, 1), [1, 1, 2]);
  const power = powerSpectrogram(graph, graph.op('Conv', [centred(samples), emphasis]), FRAMING);
  const filters = melFilters(graph, { bands: SPEAKER_BANDS, low: 20, high: 8000 }, FRAMING);
  const bands = graph.op('Max', [graph.op('MatMul', [filters, power]), graph.scalar(2 ** -23)]);
  graph.output('x', graph.transpose(centred(graph.op('Log', [bands])), 0, 2, 1));
  return graph.encode();
}

/** From 16 kHz speech to a unit vector of the voice. Less than `SPEAKER_SAMPLES` is repeated to fill them. */
export const speakerModel = defineModel({
  purpose: 'Telling speakers apart',
  source: CAMPLUS,
  async load(files, placement) {
    const features = await openSession(filterBank(), placement);
    const network = await openSession(Object.values(files)[0]!, placement);
    return {
      async run(speech: Float32Array) {
        // Quiet speech is turned up, away from the floor under the logarithm.
        const gain = 0.9 / speech.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 1e-4);
        const samples = new Float32Array(SPEAKER_SAMPLES).map((_, n) => gain * speech[n % speech.length]!);
        const { x } = await features.run({ samples: floatTensor(samples, [1, 1, SPEAKER_SAMPLES]) });
        return toUnitLength(floatsOf((await network.run({ x: x! })).embedding));
      },
    };
  },
});
