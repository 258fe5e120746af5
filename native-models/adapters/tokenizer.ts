import { readFileSync, statSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { LRUCache } from 'lru-cache';
import { keptBytes } from '../kept-bytes.ts';
import type { ModelFiles } from '../model-files.ts';
import { type Piece, PieceList } from './piece-list.ts';

type TokenizerFiles = ModelFiles<'tokenizer.json' | 'tokenizer_config.json'>;

interface Description {
  model: { vocab: [text: string, score: number][]; unk_id: number; byte_fallback?: boolean };
  added_tokens: { content: string; id: number }[];
}

export const readJson = <Content = object>(path: string): Content =>
  JSON.parse(readFileSync(path, 'utf8')) as Content;

export const openTokenizer = (files: TokenizerFiles): Tokenizer =>
  new Tokenizer(readJson(files['tokenizer.json']), readJson(files['tokenizer_config.json']));

/** For a model that only reads. */
export function openEncoder(files: TokenizerFiles): Tokenizer['encode'] {
  const tokenizer = openTokenizer(files);
  return tokenizer.encode.bind(tokenizer);
}

const WORDS_KEPT = 20_000;

/** The ids of a WordPiece vocabulary, without those that mark a text's ends. Each word is split once, which is most of the work. */
export function openWordPieces(files: TokenizerFiles) {
  const tokenize = openEncoder(files);
  const words = new LRUCache<string, number[]>({
    max: WORDS_KEPT,
    memoMethod: (word) => tokenize(word, { add_special_tokens: false }).ids,
  });
  const [opening, separator] = tokenize('').ids as [number, number];
  return { opening, separator, idsOf: (text: string) => text.split(' ').flatMap((word) => words.memo(word)) };
}

const WORD_START = '▁';

/** The description, with only the unknown piece, on one line; and then the vocabulary as a `PieceList`. */
function sortVocabulary(path: string): Buffer {
  const { model, ...rest } = readJson<Description>(path);
  const short = { ...rest, model: { ...model, vocab: [model.vocab[model.unk_id]] } };
  return Buffer.concat([Buffer.from(`${JSON.stringify(short)}\n`), PieceList.linesOf(model.vocab)]);
}

/**
 * The same for a Unigram vocabulary. Indexing one takes the library seconds and
 * hundreds of megabytes, so for each text it is given just the pieces that occur there.
 */
export async function openUnigramEncoder(files: TokenizerFiles): Promise<Tokenizer['encode']> {
  const path = files['tokenizer.json'];
  const { size, mtimeMs } = statSync(path);
  const kept = await keptBytes(['vocabulary', size, mtimeMs], () => sortVocabulary(path));
  const listStart = kept.indexOf('\n') + 1;
  const description = JSON.parse(kept.toString('utf8', 0, listStart)) as Description;
  const [pieces, config] = [
    new PieceList(kept.subarray(listStart)),
    readJson(files['tokenizer_config.json']),
  ];
  const { vocab, unk_id: unknown, byte_fallback: spellsBytes } = description.model;

  const knowing = (known: Iterable<Piece>) => {
    const model = {
      type: 'Unigram',
      unk_id: 0,
      vocab: [...vocab, ...Array.from(known, ({ text, score }) => [text, score])],
    };
    return new Tokenizer({ ...description, model }, config);
  };
  const { normalizer } = knowing([]);
  const added = new Map(description.added_tokens.map(({ content, id }) => [content, id]));
  const idOfByte = (byte: number) =>
    pieces.find(`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`)!.id;

  return ((text, options) => {
    const plain = [text, options?.text_pair ?? '']
      .map((part) => normalizer?.normalize(part) ?? part)
      .join(' ');
    const present = new Map<string, Piece>();
    for (const word of new Set(plain.split(/\s+/)))
      for (const piece of pieces.within(WORD_START + word)) present.set(piece.text, piece);
    const idsOf = (token: string) =>
      added.get(token) ??
      present.get(token)?.id ??
      (spellsBytes ? Array.from(Buffer.from(token), idOfByte) : unknown);
    const encoding = knowing(present.values()).encode(text, options);
    return { ...encoding, ids: encoding.tokens.flatMap(idsOf) };
  }) as Tokenizer['encode'];
}

/** At most `limit` tokens, still ending in the token that marks the end. */
export const truncate = (ids: number[], limit: number): number[] =>
  ids.length <= limit ? ids : [...ids.slice(0, limit - 1), ids.at(-1)!];
