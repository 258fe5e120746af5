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

/** Google's YAMNet, converted to ONNX with its spectrogram inside the graph. */
export const YAMNET: ModelSource<'yamnet.onnx' | 'yamnet_class_map.csv'> = {
  title: 'YAMNet',
  id: 'audiomagic/yamnet-onnx',
  revision: 'f25b741c2f0bdc6d7e6db24b5fddda23347dbafd',
  licence: 'Apache-2.0; class names CC BY 4.0',
  files: {
    'yamnet.onnx': {
      bytes: 16_093_355,
      sha256: 'd3835ffbbd4a1bb3e777f0ca217b5007907f5171dd5d17c4236b95b2af8f908e',
      standIn: {
        bytes: 15_810_888,
        sha256: 'e805cf65eff5f4ef2d9c79af3bd4690efa609a1ae8f84d27dc365dc704beea95',
      },
    },
    'yamnet_class_map.csv': {
      bytes: 14_096,
      sha256: 'cdf24d193e196d9e95912a2667051ae203e92a2ba09449218ccb40ef787c6df2',
    },
  },
};

export const TEXT_DETECTOR: ModelSource<'inference.onnx'> = {
  title: 'PP-OCRv6 small detector',
  id: 'PaddlePaddle/PP-OCRv6_small_det_onnx',
  revision: '28fe5895c24fd108c19eb3e8479f4ab385fbfc62',
  licence: 'Apache-2.0',
  files: {
    'inference.onnx': {
      bytes: 9_880_512,
      sha256: 'd73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e',
      standIn: {
        bytes: 9_929_594,
        sha256: '090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f',
      },
    },
  },
};

export const TEXT_RECOGNISER: ModelSource<'inference.onnx' | 'inference.yml'> = {
  title: 'PP-OCRv6 small recogniser',
  id: 'PaddlePaddle/PP-OCRv6_small_rec_onnx',
  revision: 'b8f84f0b80c529de40b4fbb3544b84fa7233a513',
  licence: 'Apache-2.0',
  files: {
    'inference.onnx': {
      bytes: 21_159_378,
      sha256: '5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634',
      standIn: {
        bytes: 21_234_383,
        sha256: '6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884',
      },
    },
    'inference.yml': {
      bytes: 150_579,
      sha256: 'ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1',
      standIn: { bytes: 112_401, sha256: 'fc4cc9116fa021adfb517216dbabf7ae4fb4a61c449992be8456a6aedbd4ac8b' },
    },
  },
};

/** 3D-Speaker's CAM++, as the sherpa-onnx project exports it. */
export const CAMPLUS: ModelSource<'3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx'> = {
  title: 'CAM++',
  id: 'csukuangfj/speaker-embedding-models',
  revision: '0743f301363dec56491a490f6d6cbc9d67f9a3bf',
  licence: 'Apache-2.0',
  files: {
    '3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx': {
      bytes: 28_281_164,
      sha256: 'aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2',
      standIn: {
        bytes: 27_780_472,
        sha256: '7b5fcad16b7a8770c950f8df643361afa7ad3cecc21aae0a0262b807a7225bb9',
      },
    },
  },
};
