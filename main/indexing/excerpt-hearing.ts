import type { Word } from '../base/evidence.ts';
import type { Footage } from '../base/media-info.ts';
import { readAudio } from '../media/audio.ts';
import { spanOf } from '../time/ranges.ts';
import { recogniserFor } from './recogniser-size.ts';
import { movedBy, samplesOf, unpackWords } from './speech-windows.ts';
import type { StageContext } from './stage.ts';
import { findVoice, levelsOf } from './voiced-ranges.ts';

const ALIGNMENT_MARGIN_SECONDS = 0.5;
const ALIGNMENT_SECONDS = 29;

/** What is said in one window's worth of footage, if anything is. With a `script`, those words are only given times. */
export async function hearExcerpt(
  footage: Footage,
  { from, seconds, script }: { from: number; seconds: number; script?: string[] },
  context: StageContext,
): Promise<{ language: string; words: Word[] } | undefined> {
  for await (const samples of readAudio(footage, {
    from,
    blockSeconds: seconds,
    signal: context.job.signal,
  })) {
    const voiced = await findVoice(samples, levelsOf(samples), context);
    if (voiced.length === 0) break;
    const recognise = await context.models.open(`speech-${await recogniserFor(context)}`, context.job);
    const { language, words } = (await recognise([{ samples: samplesOf(voiced, samples), script }]))[0]!;
    return { language, words: unpackWords(voiced, words).map((word) => movedBy(from, word)) };
  }
  return undefined;
}

/** Exact times from the sound for words whose times are estimates. Words that span more than a window keep theirs. */
export async function alignWords(footage: Footage, words: Word[], context: StageContext): Promise<Word[]> {
  const span = spanOf(words);
  const from = Math.max(0, span.start - ALIGNMENT_MARGIN_SECONDS);
  const seconds = Math.round((span.end + ALIGNMENT_MARGIN_SECONDS - from) * 10) / 10;
  if (words.length === 0 || seconds > ALIGNMENT_SECONDS) return words;
  const script = words.map(({ text }) => text);
  const heard = await hearExcerpt(footage, { from, seconds, script }, context);
  return heard?.words.map((word, n) => ({ ...word, text: script[n]! })) ?? words;
}
