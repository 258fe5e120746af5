import type { ModelSource } from './source.ts';

// Small models that are published as ONNX graphs.

export const SILERO: ModelSource<'silero_vad.onnx'> = {
  title: 'Silero voice detector',
  id: 'istupakov/silero-vad-onnx',
  revision: 'b3e3ee3cce4c11ceb63b1a0b229d916069c1ddf6',
  licence: 'MIT',
  files: {
    'silero_vad.onnx': {
      bytes: 2_327_524,
      sha256: '1a153a22f4509e292a94e67d6f9b85e8deb25b4988682b7e174c65279d8788e3',
    },
  },
};
