import { z } from 'zod';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { RushesError } from '../base/errors.ts';
import { isCentredIn, reworded } from '../indexing/corrections.ts';
import { hasEstimatedTimes } from '../indexing/cue-lines.ts';
import { withMeaning } from '../indexing/speech-lines.ts';
import { locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { command } from './command.ts';
import { assetName } from './schemas.ts';

const LONGEST_LINE = 2000;

/** The line of a file's transcript that has the id `line`. */
export function lineOf(library: Library, assetId: number, line: number) {
  const found = library.evidence.of(assetId, 'speech').find(({ id }) => id === line);
  if (found) return found;
  throw new RushesError('not-found', 'That line is no longer in the transcript. Open it again.');
}

export const transcriptCommands = {
  /** What is said in a file, as far as it is indexed. A file that is unfinished goes to the front of the queue. */
  transcript: command({
    input: z.strictObject({ file: assetName }),
    run({ file }, { library }) {
      const { id } = library.assets.named(file);
      library.queue.bringForward([id]);
      const lines = library.evidence.of(id, 'speech');
      const words = lines.flatMap((line) => line.words!).map((word) => ({ ...word, text: word.text.trim() }));
      const latest = library.analyses
        .of(id)
        .filter(({ channel }) => channel === 'speech')
        .sort((a, b) => a.id - b.id)
        .at(-1);
      const state = !latest ? 'none' : latest.failure ? 'failed' : latest.complete ? 'done' : 'indexing';
      return {
        lines: lines.map((line) => ({ ...line, estimated: hasEstimatedTimes(line) })),
        words,
        state,
      } as const;
    },
  }),

  /** Rewords the transcript's line that has the id `line`, or with no text deletes it. */
  correctTranscript: command({
    input: z.strictObject({ file: assetName, line: z.int(), text: z.string().max(LONGEST_LINE) }),
    async run({ file, line: lineId, text }, { library, models }, job) {
      const { id } = library.assets.named(file);
      const line = lineOf(library, id, lineId);
      const corrected = reworded({ ...line, speaker: line.tag }, text);
      const evidence = await withMeaning(corrected.text ? [corrected] : [], { models, job });
      library.atomically(() => {
        library.transcripts.correct(id, corrected);
        library.analyses.replace(lineId, evidence);
      });
      return corrected;
    },
  }),

  /** The words said in a range. Where a subtitle gave only the line's times, those of its words are taken from the sound. */
  exactWords: command({
    input: z.strictObject({ file: assetName, start: z.number(), end: z.number() }),
    async run({ file, ...range }, { library }, job) {
      const asset = library.assets.named(file);
      const { path, online } = locate(asset);
      const hearing = library.transcripts.hearing(asset.id);
      const lines = library.evidence
        .of(asset.id, 'speech')
        .filter((line) => line.words?.some((word) => isCentredIn(word, range)));
      const { alignWords } = await import('../indexing/excerpt-hearing.ts');
      using models = new ModelPool(1);
      const words = [];
      for (const line of lines) {
        // Only the lines at the ends decide where a cut falls.
        const isEdge = line === lines[0] || line === lines.at(-1);
        const timed =
          isEdge && online && hearing?.mix && hasEstimatedTimes(line)
            ? await alignWords({ path, media: asset.media, mix: hearing.mix }, line.words!, { models, job })
            : line.words!;
        words.push(...timed.filter((_, n) => isCentredIn(line.words![n]!, range)));
      }
      return { words };
    },
  }),

  /** Has a file's speech transcribed from one track or channel. Without a track, Rushes chooses. */
  chooseAudio: command({
    input: z.strictObject({
      file: assetName,
      track: z.int().min(1).optional(),
      channel: z.int().min(1).optional(),
    }),
    run({ file, channel, track = channel && 1 }, { library }) {
      const { id, media } = library.assets.named(file);
      if (track && (media.audio[track - 1]?.channels ?? 0) < (channel ?? 1)) {
        const layout = media.audio.map((stream, n) => `track ${n + 1} has ${stream.channels}`).join(', ');
        throw new RushesError(
          'invalid-input',
          `There is no such sound in this file. Its channels: ${layout || 'none'}.`,
        );
      }
      library.assets.chooseAudio(id, track ? { track, channel } : undefined);
      library.queue.want([id]);
      return {};
    },
  }),
};
