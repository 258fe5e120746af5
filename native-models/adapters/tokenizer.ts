import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import type { ModelFiles } from '../model-files.ts';

type TokenizerFiles = ModelFiles<'tokenizer.json' | 'tokenizer_config.json'>;
type Piece = [text: string, score: number];

interface Description {
  model: { type?: string; vocab: Piece[]; unk_id: number; byte_fallback?: boolean };
  added_tokens: { content: string; id: number }[];
}

export const readJson = <Content = object>(path: string): Content =>
  JSON.parse(readFileSync(path, 'utf8')) as Content;

export const openTokenizer = (files: TokenizerFiles): Tokenizer =>
  new Tokenizer(readJson(files['tokenizer.json']), readJson(files['tokenizer_config.json']));

const WORD_START = '▁';

/**
 * For a model that only reads. Indexing a Unigram vocabulary takes the library seconds and hundreds of
 * megabytes, so for each text it is given just the pieces that occur there.
 */
export function openEncoder(files: TokenizerFiles): Tokenizer['encode'] {
  const [description, config] = [
    readJson<Description>(files['tokenizer.json']),
    readJson(files['tokenizer_config.json']),
  ];
  const { type, vocab, unk_id: unknown, byte_fallback: spellsBytes } = description.model;
  const knowing = (model: object) => new Tokenizer({ ...description, model }, config);
  if (type !== 'Unigram') {
    const whole = knowing(description.model);
    return whole.encode.bind(whole);
  }

  const ids = new Map<string, number>();
  let longest = 0;
  for (let id = 0; id < vocab.length; id++) {
    ids.set(vocab[id]![0], id);
    longest = Math.max(longest, vocab[id]![0].length);
  }
  const added = new Map(description.added_tokens.map(({ content, id }) => [content, id]));
  const withPieces = (pieces: Iterable<number>) =>
    knowing({ type, unk_id: 0, vocab: [unknown, ...pieces].map((id) => vocab[id]) });
  const { normalizer } = withPieces([]);
  const idOfByte = (byte: number) => ids.get(`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`)!;
  const idsOf = (token: string) =>
    added.get(token) ?? ids.get(token) ?? (spellsBytes ? Array.from(Buffer.from(token), idOfByte) : unknown);

  return ((text, options) => {
    const plain = [text, options?.text_pair ?? '']
      .map((part) => normalizer?.normalize(part) ?? part)
      .join(' ');
    const present = new Set<number>();
    for (const word of new Set(plain.split(/\s+/).map((letters) => WORD_START + letters)))
      for (let start = 0; start < word.length; start++)
        for (let end = start + 1; end <= Math.min(word.length, start + longest); end++)
          present.add(ids.get(word.slice(start, end)) ?? unknown);
    const encoding = withPieces(present).encode(text, options);
    return { ...encoding, ids: encoding.tokens.flatMap(idsOf) };
  }) as Tokenizer['encode'];
}

/** At most `limit` tokens, still ending in the token that marks the end. */
export const truncate = (ids: number[], limit: number): number[] =>
  ids.length <= limit ? ids : [...ids.slice(0, limit - 1), ids.at(-1)!];
