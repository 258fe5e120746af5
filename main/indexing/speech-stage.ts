import type { Library } from '../library/library.ts';
import { lineOfCue } from './cue-lines.ts';
import type { LibraryFootage, Stage } from './stage.ts';

export const speechStage = (library: Library): Stage<LibraryFootage> => ({
  channel: 'speech',
  task: 'Indexing speech',
  versionFor: ({ assetId }) => library.subtitles.digests(assetId).join() || undefined,
  async *analyse({ assetId, media }, from) {
    if (from > 0) return;
    yield { reached: media.duration, evidence: library.subtitles.tracks(assetId)[0]!.cues.map(lineOfCue) };
  },
});
