import type { Cue } from '../base/evidence.ts';
import type { Footage } from '../base/media-info.ts';
import { termsOf } from '../library/terms.ts';
import type { Hearing } from '../library/transcripts.ts';
import { lengthOf, mergeRanges, overlapOf, type Range, subtractRanges } from '../time/ranges.ts';
import { hearExcerpt } from './excerpt-hearing.ts';
import type { StageContext } from './stage.ts';

type Sample = NonNullable<Hearing['sample']>;

const SAMPLE_SECONDS = 20;
/** Subtitles run this far ahead of the sound, or behind it, and are still its own. */
const SYNC_SECONDS = 10;
/** Fewer words than this do not show which language is spoken. */
const FEWEST_WORDS = 5;
/** Subtitles that have this share of the words heard are a transcript. */
const LEAST_AGREEMENT = 0.4;
/** A cue's edges are loose, and a shorter gap than this between cues is a pause and not a part left out. */
const [CUE_MARGIN_SECONDS, SHORTEST_GAP_SECONDS] = [0.3, 3];

/** Hears a few seconds from where the subtitles have most to say. */
export async function sampleSpeech(footage: Footage, cues: Cue[], context: StageContext): Promise<Sample> {
  const inFile = cues.filter((cue) => cue.start < footage.media.duration);
  const stretches = [...Map.groupBy(inFile, (cue) => Math.floor(cue.start / SAMPLE_SECONDS)).values()];
  const letters = (stretch: Cue[]) => stretch.reduce((sum, cue) => sum + cue.text.length, 0);
  const start = stretches.sort((a, b) => letters(b) - letters(a))[0]?.[0]!.start ?? 0;
  const { language, words = [] } =
    (await hearExcerpt(footage, { from: start, seconds: SAMPLE_SECONDS }, context)) ?? {};
  return { start, end: start + SAMPLE_SECONDS, language, text: words.map(({ text }) => text).join('') };
}

function agreement(cues: Cue[], { start, end, text }: Sample): number {
  const near = { start: start - SYNC_SECONDS, end: end + SYNC_SECONDS };
  const written = new Set(cues.filter((cue) => overlapOf(cue, near) > 0).flatMap((cue) => termsOf(cue.text)));
  const heard = new Set(termsOf(text));
  return heard.intersection(written).size / heard.size;
}

/** The first of `tracks` that is in the language spoken, going by its words or else by their language. */
export async function spokenTrack(tracks: Cue[][], sample: Sample | undefined): Promise<Cue[] | undefined> {
  if (!sample || termsOf(sample.text).length < FEWEST_WORDS) return tracks[0];
  const agreeing = tracks.find((cues) => agreement(cues, sample) >= LEAST_AGREEMENT);
  if (agreeing) return agreeing;
  const { detect } = await import('tinyld');
  return tracks.find((cues) =>
    [sample.language, ''].includes(
      detect(
        cues
          .slice(0, 50)
          .map(({ text }) => text)
          .join(' '),
      ),
    ),
  );
}

/** The parts of the footage that need no transcribing, given these cues. */
export function coveredBy(cues: Cue[], duration: number): Range[] {
  if (cues.length === 0) return [];
  const whole = [{ start: 0, end: duration }];
  const padded = cues.map(({ start, end }) => ({
    start: start - CUE_MARGIN_SECONDS,
    end: end + CUE_MARGIN_SECONDS,
  }));
  const gaps = subtractRanges(whole, mergeRanges(padded)).filter(
    (gap) => lengthOf(gap) >= SHORTEST_GAP_SECONDS,
  );
  return subtractRanges(whole, gaps);
}
