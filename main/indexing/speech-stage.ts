import { unless } from '../base/errors.ts';
import type { Cue, Evidence } from '../base/evidence.ts';
import { readSettings, type SpeechSize } from '../base/settings.ts';
import type { Findings } from '../library/analyses.ts';
import type { Library } from '../library/library.ts';
import { type HeardChunk, type Hearing, trackKey } from '../library/transcripts.ts';
import { isSilent } from '../media/audio.ts';
import { type Range, subtractRanges, totalLength } from '../time/ranges.ts';
import { correctedLines, isCentredIn, withoutCorrected } from './corrections.ts';
import { lineOfCue } from './cue-lines.ts';
import { isSameStamp, stampOf } from './identify.ts';
import { MEANING_VERSION, withMeaning } from './speech-lines.ts';
import { chooseSpeechMix } from './channel-mix.ts';
import { coveredBy, sampleSpeech, spokenTrack } from './spoken-track.ts';
import type { LibraryFootage, Stage, StageChoices, StageContext } from './stage.ts';
import { recogniserFor } from './recogniser-size.ts';
import { transcribe } from './transcriber.ts';
import { partingAt } from './voices/stretches.ts';

/** Subtitles and corrections are stored first and all at once, so they serve even if nothing can be transcribed. */
const WRITTEN_WORDS_STORED = 1e-6;

/** Speech evidence is made of subtitles, what the recogniser hears where they are silent, and corrections to both. */
class SpeechStage implements Stage<LibraryFootage> {
  readonly channel = 'speech';
  readonly task = 'Indexing speech';
  readonly #library: Library;
  readonly #setting = readSettings().speechModel;

  constructor(library: Library) {
    this.#library = library;
  }

  #hearingOf({ assetId, audioChoice }: LibraryFootage): Hearing {
    const audio = trackKey(audioChoice);
    const stored = this.#library.transcripts.hearing(assetId);
    return stored?.audio === audio ? stored : { audio };
  }

  /** The size that the user has asked for since the footage was heard, if it is another. */
  #otherSize({ pass, redoneAs }: Hearing, { speechModel }: StageChoices): SpeechSize | undefined {
    const asked = speechModel ?? (this.#setting === pass?.setting ? undefined : this.#setting);
    const size = pass?.size ?? redoneAs;
    return size && asked !== size ? asked : undefined;
  }

  versionFor(footage: LibraryFootage, choices: StageChoices): string | undefined {
    const { assetId, media } = footage;
    if (media.video?.still) return undefined;
    const subtitles = this.#library.subtitles.digests(assetId);
    if (media.audio.length + subtitles.length === 0 && !media.subtitles) return undefined;
    const hearing = this.#hearingOf(footage);
    const size = this.#otherSize(hearing, choices) ?? hearing.redoneAs;
    const corrections = this.#library.transcripts.corrections(assetId).length;
    return [MEANING_VERSION, hearing.audio, size, corrections, ...subtitles].join('|');
  }

  async *analyse(subject: LibraryFootage, from: number, context: StageContext): AsyncGenerator<Findings> {
    const { assetId, media } = subject;
    const { transcripts } = this.#library;
    const stamp = stampOf(subject.path);
    /** What was heard of a file that has since gone may stop short, and is not kept. */
    const keep = (store: () => void) => isSameStamp(stamp, stampOf(subject.path)) && store();

    const hearing = this.#hearingOf(subject);
    const otherSize = this.#otherSize(hearing, context);
    if (otherSize) Object.assign(hearing, { redoneAs: otherSize, pass: undefined });
    const tracks = await this.#tracksOf(subject, context);
    hearing.silent ??= await isSilent(subject, context.job.signal);
    if (!hearing.silent) hearing.mix ??= await chooseSpeechMix(subject, context);
    const footage = { ...subject, mix: hearing.mix };
    if (!hearing.silent && tracks[0]) {
      hearing.sample ??= await sampleSpeech(footage, tracks[0], context).catch(unless('model-unavailable'));
    }
    keep(() => transcripts.saveHearing(assetId, hearing));

    const spoken = (await spokenTrack(tracks, hearing.sample)) ?? [];
    const corrections = transcripts.corrections(assetId);
    const findings = async (reached: number, lines: Evidence[]) => ({
      reached,
      evidence: await withMeaning(lines, context),
    });
    if (from === 0) {
      const lines = spoken.map(lineOfCue);
      yield await findings(WRITTEN_WORDS_STORED, [
        ...withoutCorrected(lines, corrections),
        ...correctedLines(corrections),
      ]);
    }

    // Lines that were parted between speakers are parted again, if the same words are heard.
    const part = partingAt(this.#library.speakers.latestTurns(assetId));
    const covered = coveredBy(spoken, media.duration);
    if (hearing.silent || subtractRanges([{ start: 0, end: media.duration }], covered).length === 0) {
      yield { reached: media.duration, evidence: [] };
      return;
    }
    for await (const { reached, lines } of this.#hear(footage, hearing, covered, from, keep, context)) {
      const unwritten = lines.filter((line) => !covered.some((range) => isCentredIn(line, range)));
      yield await findings(reached, withoutCorrected(unwritten.flatMap(part), corrections));
    }
  }

  /** Subtitle files, then embedded subtitles. Those that cover most come first. */
  async #tracksOf(footage: LibraryFootage, { job }: StageContext): Promise<Cue[][]> {
    const { duration, subtitles: streams = [] } = footage.media;
    const tracks = this.#library.subtitles.tracks(footage.assetId);
    for (const stream of streams) {
      const { readEmbeddedSubtitles } = await import('../media/subtitles.ts');
      tracks.push(await readEmbeddedSubtitles(footage, stream, job.signal));
    }
    const inFile = tracks.map((cues) =>
      cues
        .filter(({ start }) => start < duration)
        .map((cue) => ({ ...cue, end: Math.min(cue.end, duration) })),
    );
    const most = Math.max(...inFile.map(totalLength));
    const isFull = (cues: Cue[]) => Number(totalLength(cues) > most / 2);
    return inFile.filter((cues) => cues.length > 0).sort((a, b) => isFull(b) - isFull(a));
  }

  /** What the recogniser hears outside `covered`: from the library as far as it has listened before. */
  async *#hear(
    footage: LibraryFootage,
    hearing: Hearing,
    covered: Range[],
    from: number,
    keep: (store: () => void) => unknown,
    context: StageContext,
  ): AsyncGenerator<HeardChunk> {
    const { assetId, media } = footage;
    const { transcripts } = this.#library;
    let { pass } = hearing;
    if (!pass || subtractRanges(pass.skip, covered).length > 0) {
      const size = context.speechModel ?? hearing.redoneAs ?? (await recogniserFor(context));
      pass = { size, skip: covered, setting: this.#setting };
      transcripts.beginPass(assetId, { ...hearing, pass });
    }
    let reached = from > WRITTEN_WORDS_STORED ? from : 0;
    for (let chunk; (chunk = transcripts.chunkAfter(assetId, reached)); reached = chunk.reached) yield chunk;
    if (reached >= media.duration) return;
    for await (const chunk of transcribe(footage, { from: reached, ...pass }, context)) {
      keep(() => transcripts.saveChunk(assetId, chunk));
      yield chunk;
    }
  }
}

export const speechStage = (library: Library): Stage<LibraryFootage> => new SpeechStage(library);
