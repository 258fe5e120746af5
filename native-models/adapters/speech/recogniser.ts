import type { Tokenizer } from '@huggingface/tokenizers';
import type { Word } from '../../../main/base/evidence.ts';
import type { SpeechSize } from '../../../main/base/settings.ts';
import { WHISPER } from '../../catalogue/weights.ts';
import { defineModel } from '../../model.ts';
import { openTokenizer, readJson } from '../tokenizer.ts';
import { type Decoding, openNetwork } from './network.ts';
import { MOST_TOKENS, runsOn } from './run-on.ts';
import { tokenTimes } from './token-times.ts';

export interface SpeechWindow {
  /** At most 30 s at 16 kHz. */
  samples: Float32Array;
  /** Words that are known to be said. They are only given times. */
  script?: string[];
}

/** A word whose range may take in a pause or skipped words, with a time that surely is its own. */
export interface HeardWord extends Word {
  peak: number;
}

export interface Recognised {
  language: string;
  /** Times are from the window's start. */
  words: HeardWord[];
  /** The model's own chance that the window holds no speech. */
  noSpeech: number;
  /** The mean log probability of its tokens. */
  confidence: number;
  /** It was stopped, in a loop or at more tokens than anyone says in the time. */
  ranOn: boolean;
}

interface Generation {
  alignment_heads: [number, number][];
  begin_suppress_tokens: number[];
  suppress_tokens: number[];
  decoder_start_token_id: number;
  eos_token_id: number;
  no_timestamps_token_id: number;
  lang_to_id: Record<string, number>;
  task_to_id: { transcribe: number };
}

/** One window as it is decoded. */
interface Row {
  /** What to feed next, before the model's own choices. */
  prompt: number[];
  scripted?: number[][];
  tokens: number[];
  attention: Float32Array[];
  logProbability: number;
  seconds: number;
  language: string;
  noSpeech: number;
}

const SAMPLE_RATE = 16_000;
/** A token this far under the best adds nothing to the sum. */
const NEGLIGIBLE_LOGITS = 12;
const STARTS_WORD =
  /^(\s|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?=\p{L})[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}])/u;

/** The best token, and the log of the sum that turns scores into probabilities. */
function softmaxOf(logits: Float32Array): { best: number; logSum: number } {
  let best = 0;
  let top = -Infinity;
  let sum = 0;
  for (let id = 0; id < logits.length; id++) {
    const logit = logits[id]!;
    if (logit <= top - NEGLIGIBLE_LOGITS) continue;
    if (logit > top) {
      sum *= Math.exp(top - logit);
      best = id;
      top = logit;
    }
    sum += Math.exp(logit - top);
  }
  return { best, logSum: top + Math.log(sum) };
}

/** The tokens of each word. A character may take several tokens, and punctuation stays with the word before it. */
function groupIntoWords(tokens: number[], spell: (tokens: number[]) => string): number[][] {
  const words: number[][] = [];
  let piece: number[] = [];
  for (const token of tokens) {
    piece.push(token);
    const text = spell(piece);
    if (text.endsWith('\uFFFD') && piece.length < 8) continue;
    if (words.length === 0 || STARTS_WORD.test(text)) words.push(piece);
    else words.at(-1)!.push(...piece);
    piece = [];
  }
  return words;
}

function timedWords(row: Row, tokenizer: Tokenizer, heads: number): HeardWord[] {
  const spell = (tokens: number[]) => tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
  const times = tokenTimes(row.attention, heads, row.seconds);
  let next = 0;
  return (row.scripted ?? groupIntoWords(row.tokens, spell)).map((tokens) => {
    const first = Math.min(next, times.length - 1);
    next += tokens.length;
    // Closing punctuation is where the model spends a pause, so the word ends before it.
    const spoken = tokens.findLastIndex((token) => /[^\p{P}\s]/u.test(spell([token]))) + 1 || tokens.length;
    const own = times.slice(first, first + Math.max(1, spoken));
    return {
      start: times[first]!.start,
      end: times[Math.min(first + spoken, times.length - 1)]!.start,
      peak: own.reduce((best, time) => (time.strength > best.strength ? time : best)).peak,
      text: spell(tokens),
    };
  });
}

/** Greedy decoding of every row to its end. The first step tells the language. */
async function decode(decoding: Decoding, rows: Row[], generation: Generation): Promise<void> {
  const end = generation.eos_token_id;
  const opening = await decoding.step(rows.map(() => generation.decoder_start_token_id));
  for (const [n, { logits }] of opening.entries()) {
    const [name, id] = Object.entries(generation.lang_to_id).reduce((a, b) =>
      logits[b[1]]! > logits[a[1]]! ? b : a,
    );
    Object.assign(rows[n]!, {
      language: name.slice(2, -2),
      noSpeech: Math.exp(logits[generation.no_timestamps_token_id - 1]! - softmaxOf(logits).logSum),
      prompt: [id, generation.task_to_id.transcribe, generation.no_timestamps_token_id],
    });
  }

  const active = [...rows];
  while (active.length > 0) {
    const steps = await decoding.step(active.map((row) => row.prompt.shift() ?? row.tokens.at(-1)!));
    for (let n = active.length - 1; n >= 0; n--) {
      const row = active[n]!;
      if (row.prompt.length > 0) continue;
      const logits = steps[n]!.logits.subarray(0, end + 1);
      for (const id of generation.suppress_tokens) logits[id] = -Infinity;
      if (row.tokens.length === 0) for (const id of generation.begin_suppress_tokens) logits[id] = -Infinity;
      const { best, logSum } = softmaxOf(logits);
      const token = row.scripted ? (row.scripted.flat()[row.tokens.length] ?? end) : best;
      row.attention.push(steps[n]!.attention);
      row.logProbability += logits[token]! - logSum;
      if (token !== end) {
        row.tokens.push(token);
        if (row.scripted ? row.tokens.length < MOST_TOKENS : !runsOn(row.tokens, row.seconds)) continue;
      }
      decoding.remove(n);
      active[n] = active.at(-1)!;
      active.pop();
    }
  }
}

const TRIAL_SECONDS = 30;

/** From a batch of windows to the words in each, with their times. */
export const speechModel = (size: SpeechSize) =>
  defineModel({
    purpose: `Speech (${size})`,
    source: WHISPER[size],
    work: 'heavy',
    gpu: true,
    async load(files, placement) {
      const config = readJson<{ d_model: number; encoder_attention_heads: number; encoder_layers: number }>(
        files['config.json'],
      );
      const generation = readJson<Generation>(files['generation_config.json']);
      const shape = {
        width: config.d_model,
        heads: config.encoder_attention_heads,
        depth: config.encoder_layers,
        alignmentHeads: generation.alignment_heads,
      };
      const listen = await openNetwork(WHISPER[size], files, shape, placement);
      const tokenizer = openTokenizer(files);
      return {
        async run(windows: SpeechWindow[]): Promise<Recognised[]> {
          const rows = windows.map<Row>(({ samples, script }) => ({
            prompt: [],
            scripted: script?.map((word) => tokenizer.encode(word, { add_special_tokens: false }).ids),
            tokens: [],
            attention: [],
            logProbability: 0,
            seconds: samples.length / SAMPLE_RATE,
            language: '',
            noSpeech: 0,
          }));
          using decoding = await listen(windows.map(({ samples }) => samples));
          await decode(decoding, rows, generation);
          return rows.map((row) => ({
            language: row.language,
            words: timedWords(row, tokenizer, shape.alignmentHeads.length),
            noSpeech: row.noSpeech,
            confidence: row.logProbability / row.attention.length,
            ranOn: row.attention.length === row.tokens.length,
          }));
        },
        async trial() {
          const warble = new Float32Array(TRIAL_SECONDS * SAMPLE_RATE).map(
            (_, n) => 0.2 * Math.sin(n / 12 + 40 * Math.sin(n / 900)) * Math.sin(n / 1300),
          );
          return (await listen([warble])).heard();
        },
      };
    },
  });
