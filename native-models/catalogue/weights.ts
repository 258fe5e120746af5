import type { SpeechSize } from '../../main/base/settings.ts';
import type { ModelSource } from './source.ts';

// Models that are published as weights. Rushes builds their graphs itself.

export type TransformerFile =
  'config.json' | 'model.safetensors' | 'tokenizer.json' | 'tokenizer_config.json';
export type WhisperFile = TransformerFile | 'generation_config.json';

export const SIGLIP: ModelSource<TransformerFile> = {
  title: 'SigLIP',
  id: 'google/siglip-base-patch16-224',
  revision: '7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed',
  licence: 'Apache-2.0',
  files: {
    'config.json': { bytes: 432, sha256: 'cd85b3d28829722820bcb89a2cfbb4160e55fd359249a3044da724166a8d9688' },
    'model.safetensors': {
      bytes: 812_672_320,
      sha256: '2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8',
    },
    'tokenizer.json': {
      bytes: 2_399_357,
      sha256: 'c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920',
    },
    'tokenizer_config.json': {
      bytes: 711,
      sha256: 'd6423dae508cc3a129d22ea443841c111832a1a73125b8f25ea8736951698bcb',
    },
  },
};

export const WHISPER: Record<SpeechSize, ModelSource<WhisperFile>> = {
  tiny: {
    title: 'Whisper tiny',
    id: 'openai/whisper-tiny',
    revision: '169d4a4341b33bc18d8881c4b69c2e104e1cc0af',
    licence: 'Apache-2.0',
    files: {
      'config.json': {
        bytes: 1983,
        sha256: 'ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98',
      },
      'model.safetensors': {
        bytes: 151_061_672,
        sha256: '7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395',
      },
      'tokenizer.json': {
        bytes: 2_480_466,
        sha256: '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566',
      },
      'tokenizer_config.json': {
        bytes: 282_683,
        sha256: '2a4c4281cf9f51ac6ccc406fdc711a087afe6530f671fa7b80953edc498275ce',
      },
      'generation_config.json': {
        bytes: 3747,
        sha256: 'a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512',
      },
    },
  },
  base: {
    title: 'Whisper base',
    id: 'openai/whisper-base',
    revision: 'e37978b90ca9030d5170a5c07aadb050351a65bb',
    licence: 'Apache-2.0',
    files: {
      'config.json': {
        bytes: 1983,
        sha256: 'a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1',
      },
      'model.safetensors': {
        bytes: 290_403_936,
        sha256: '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b',
      },
      'tokenizer.json': {
        bytes: 2_480_466,
        sha256: '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566',
      },
      'tokenizer_config.json': {
        bytes: 282_683,
        sha256: '2a4c4281cf9f51ac6ccc406fdc711a087afe6530f671fa7b80953edc498275ce',
      },
      'generation_config.json': {
        bytes: 3807,
        sha256: '444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4',
      },
    },
  },
  small: {
    title: 'Whisper small',
    id: 'openai/whisper-small',
    revision: '973afd24965f72e36ca33b3055d56a652f456b4d',
    licence: 'Apache-2.0',
    files: {
      'config.json': {
        bytes: 1967,
        sha256: 'e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4',
      },
      'model.safetensors': {
        bytes: 966_995_080,
        sha256: '1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b',
      },
      'tokenizer.json': {
        bytes: 2_480_466,
        sha256: '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566',
      },
      'tokenizer_config.json': {
        bytes: 282_683,
        sha256: '2a4c4281cf9f51ac6ccc406fdc711a087afe6530f671fa7b80953edc498275ce',
      },
      'generation_config.json': {
        bytes: 3868,
        sha256: '71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53',
      },
    },
  },
};

export const SENTENCE_ENCODER: ModelSource<TransformerFile> = {
  title: 'Multilingual MiniLM',
  id: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  licence: 'Apache-2.0',
  files: {
    'config.json': { bytes: 645, sha256: '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e' },
    'model.safetensors': {
      bytes: 470_641_600,
      sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
    },
    'tokenizer.json': {
      bytes: 9_081_518,
      sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
    },
    'tokenizer_config.json': {
      bytes: 526,
      sha256: '5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b',
    },
  },
};

export const RERANKER: ModelSource<TransformerFile> = {
  title: 'MiniLM cross-encoder',
  id: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
  licence: 'Apache-2.0',
  files: {
    'config.json': { bytes: 794, sha256: '380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc' },
    'model.safetensors': {
      bytes: 90_870_598,
      sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
    },
    'tokenizer.json': {
      bytes: 711_396,
      sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
    },
    'tokenizer_config.json': {
      bytes: 1330,
      sha256: 'a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8',
    },
  },
};

export const READER: ModelSource<TransformerFile> = {
  title: 'TinyRoBERTa reader',
  id: 'deepset/tinyroberta-squad2',
  revision: '12b287c9df677e28b07f0a023850dba68c997dbf',
  licence: 'CC-BY-4.0',
  files: {
    'config.json': { bytes: 835, sha256: '7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67' },
    'model.safetensors': {
      bytes: 326_133_904,
      sha256: '39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80',
    },
    'tokenizer.json': {
      bytes: 1_355_881,
      sha256: '33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd',
    },
    'tokenizer_config.json': {
      bytes: 383,
      sha256: '3b77521115e4231e4f4c7f7786ddc1e14710c90aae66ca2d8c92f5e1b0ca516c',
    },
  },
};
