import { addStoredTo, toUnitLength } from '../../native-models/vectors.ts';
import type { Channel, Cue } from '../base/evidence.ts';
import { locate } from '../library/assets.ts';
import type { StoredEvidence } from '../library/evidence.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { isEnglish } from '../search/passages/english.ts';
import { lengthOf, overlapOf, type Range, spanOf } from '../time/ranges.ts';
import { endsSentence, stemsOf } from './wording.ts';

/** One piece of evidence that can be cited: a spoken sentence, a line on the screen, a sight or a sound. */
export interface Exhibit extends Range {
  video: Video;
  channel: Channel;
  /** Exactly as said or shown. */
  text: string;
  /** The same as `text`, or its translation. Absent for another language that has none yet. */
  english?: string;
  speaker?: string;
  stems: Set<string>;
  /** A unit vector. Speech has one from indexing. */
  meaning?: Float32Array;
  /** The sentence that this follows closely. */
  before?: Exhibit;
}

/** A file's words. */
export interface Video {
  assetId: number;
  file: string;
  said: Exhibit[];
  shown: Exhibit[];
}

/** Where there is no punctuation, a sentence ends at a pause or at this size. */
const SENTENCE = { pauseSeconds: 2, seconds: 25, terms: 45, unpunctuatedTerms: 18 };
const FOLLOWS_SECONDS = 5;
const SAMPLED_LINES = 100;
const MOST_SHOWN = 6;

export const joined = (lines: { text?: string }[]): string =>
  lines
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');

/** Subtitles break a sentence wherever the screen is full. */
function intoSentences(lines: StoredEvidence[]): StoredEvidence[][] {
  const isPunctuated = lines.filter(({ text }) => endsSentence(text!, '')).length > 0.15 * lines.length;
  const most = isPunctuated ? SENTENCE.terms : SENTENCE.unpunctuatedTerms;
  const sentences: StoredEvidence[][] = [];
  let terms = 0;
  for (const line of lines) {
    const open = sentences.at(-1);
    const last = open?.at(-1);
    const goesOn =
      last !== undefined &&
      !endsSentence(last.text!, line.text!) &&
      line.speaker === last.speaker &&
      line.start - last.end <= SENTENCE.pauseSeconds &&
      line.end - open![0]!.start <= SENTENCE.seconds &&
      terms < most;
    if (goesOn) open!.push(line);
    else sentences.push([line]);
    terms = (goesOn ? terms : 0) + termsOf(line.text!).length;
  }
  return sentences;
}

function meaningOf(lines: StoredEvidence[], vectors: Map<number, Uint8Array>): Float32Array | undefined {
  let total: Float32Array | undefined;
  for (const { id, text } of lines) {
    const bytes = vectors.get(id);
    if (bytes) addStoredTo((total ??= new Float32Array(bytes.length)), bytes, text!.length);
  }
  return total && toUnitLength(total);
}

const translationOf = (range: Range, cues: Cue[]) =>
  joined(cues.filter((cue) => overlapOf(cue, range) > Math.min(lengthOf(cue), lengthOf(range)) / 2)) ||
  undefined;

export function readVideo(library: Library, assetId: number): Video {
  const video: Video = { assetId, file: locate(library.assets.get(assetId)!).path, said: [], shown: [] };
  const wordsIn = (channel: Channel) => library.evidence.of(assetId, channel).filter(({ text }) => text);
  const lines = wordsIn('speech');
  const vectors = new Map(
    library.evidence.vectorsOf(assetId, 'speech').map(({ id, vector }) => [id, vector]),
  );
  const mostlyEnglish = isEnglish(lines.slice(0, SAMPLED_LINES));
  const subtitles = (mostlyEnglish ? undefined : library.subtitles.tracks(assetId).find(isEnglish)) ?? [];
  for (const sentence of intoSentences(lines)) {
    const { language, speaker } = sentence[0]!;
    const [range, text, last] = [spanOf(sentence), joined(sentence), video.said.at(-1)];
    video.said.push({
      ...range,
      video,
      channel: 'speech',
      text,
      english: (language?.startsWith('en') ?? mostlyEnglish) ? text : translationOf(range, subtitles),
      speaker,
      stems: stemsOf(text),
      meaning: meaningOf(sentence, vectors),
      before: last && range.start - last.end <= FOLLOWS_SECONDS ? last : undefined,
    });
  }
  video.shown = wordsIn('text').map(({ start, end, text }) => ({
    start,
    end,
    video,
    channel: 'text',
    text: text!,
    // Titles are too short to tell their language by.
    english: mostlyEnglish ? text : undefined,
    stems: stemsOf(text!),
  }));
  return video;
}

/** All that is said, and those lines on the screen that share most words with `stems`: they have no vectors to go by. */
export function wordsAbout({ said, shown }: Video, stems: ReadonlySet<string>): Exhibit[] {
  const shared = (line: Exhibit) => stems.intersection(line.stems).size;
  const lines = new Map(shown.filter((line) => shared(line) > 0).map((line) => [line.text, line]));
  return [...said, ...[...lines.values()].sort((a, b) => shared(b) - shared(a)).slice(0, MOST_SHOWN)];
}

/** A range of the picture or the sound. */
export const wordless = (video: Video, channel: Channel, { start, end }: Range): Exhibit => ({
  video,
  channel,
  start,
  end,
  text: '',
  stems: new Set(),
});

export const inTimeOrder = (exhibits: Iterable<Exhibit>): Exhibit[] =>
  [...new Set(exhibits)].sort((a, b) => a.video.assetId - b.video.assetId || a.start - b.start);
