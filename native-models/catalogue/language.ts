import type { ModelSource } from './source.ts';
import type { TransformerFile } from './weights.ts';

export const ENTAILMENT: ModelSource<TransformerFile> = {
  title: 'DeBERTa-v3 NLI',
  id: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
  revision: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
  licence: 'MIT',
  files: {
    'config.json': {
      bytes: 1090,
      sha256: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57',
    },
    'model.safetensors': {
      bytes: 368_877_646,
      sha256: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
    },
    'tokenizer.json': {
      bytes: 8_656_646,
      sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
    },
    'tokenizer_config.json': {
      bytes: 1284,
      sha256: '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a',
    },
  },
};

export const CHAT_FILE = 'Qwen3-4B-Q4_K_M.gguf';

/** The language model that runs in the app, as its publisher quantised it. */
export const CHAT: ModelSource<typeof CHAT_FILE> = {
  title: 'Qwen3 4B',
  id: 'Qwen/Qwen3-4B-GGUF',
  revision: 'bc640142c66e1fdd12af0bd68f40445458f3869b',
  licence: 'Apache-2.0',
  files: {
    [CHAT_FILE]: {
      bytes: 2_497_280_256,
      sha256: '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
    },
  },
};
