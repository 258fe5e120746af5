import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import type { ModelFiles } from '../model-files.ts';

export const readJson = <Content = object>(path: string): Content =>
  JSON.parse(readFileSync(path, 'utf8')) as Content;

export const openTokenizer = (files: ModelFiles<'tokenizer.json' | 'tokenizer_config.json'>): Tokenizer =>
  new Tokenizer(readJson(files['tokenizer.json']), readJson(files['tokenizer_config.json']));

/** At most `limit` tokens, still ending in the token that marks the end. */
export const truncate = (ids: number[], limit: number): number[] =>
  ids.length <= limit ? ids : [...ids.slice(0, limit - 1), ids.at(-1)!];
