import { win32 } from 'node:path';
import { readSettings } from '../base/settings.ts';
import type { Library } from '../library/library.ts';
import { trackKey } from '../library/transcripts.ts';
import { overlapOf } from '../time/ranges.ts';

/** One piece of footage in two libraries. */
export interface Pair {
  from: Library;
  fromId: number;
  into: Library;
  id: number;
}

/** The edits of one history beyond those that another has too. The same edit may have been made twice. */
function beyond<Edit>(edits: Edit[], others: Edit[]): Edit[] {
  const unmatched = Map.groupBy(others, (edit) => JSON.stringify(edit));
  return edits.filter((edit) => !unmatched.get(JSON.stringify(edit))?.pop());
}

/** Where both corrected the same words, the receiving library's correction stands. Returns how many were copied. */
export function copyCorrections({ from, fromId, into, id }: Pair): number {
  const [theirs, ours] = [from.transcripts.corrections(fromId), into.transcripts.corrections(id)];
  const onlyOurs = beyond(ours, theirs);
  const fresh = beyond(theirs, ours).filter((line) => !onlyOurs.some((own) => overlapOf(own, line) > 0));
  for (const line of fresh) into.transcripts.correct(id, line);
  return fresh.length;
}

/** The receiving library's own names go last, and so overrule the others. */
export function copySpeakerNames({ from, fromId, into, id }: Pair): void {
  const [theirs, ours] = [from.copies.speakerNames(fromId), into.copies.speakerNames(id)];
  if (beyond(theirs, ours).length > 0) into.copies.setSpeakerNames(id, [...theirs, ...beyond(ours, theirs)]);
}

/** They go by name alone, as those of footage that has moved do: they serve until others lie beside it. */
export function copySubtitles({ from, fromId, into, id }: Pair): void {
  if (into.subtitles.digests(id).length > 0) return;
  for (const { cues, ...file } of from.subtitles.of(fromId))
    into.subtitles.record({ ...file, assetId: id, path: win32.basename(file.path) }, cues);
}

/** Whether a library's transcript is of the track that the receiving library wants. */
export const isOfChosenTrack = (library: Library, assetId: number, { into, id }: Pair): boolean =>
  library.transcripts.hearing(assetId)?.audio === trackKey(into.assets.named(id).audioChoice);

export function copyHearing({ from, fromId, into, id }: Pair): void {
  const hearing = from.transcripts.hearing(fromId)!;
  // A pass made under another setting than this computer's would be heard again.
  const pass = hearing.pass && { ...hearing.pass, setting: readSettings().speechModel };
  into.transcripts.beginPass(id, { ...hearing, pass });
  for (
    let chunk, reached = 0;
    (chunk = from.transcripts.chunkAfter(fromId, reached));
    reached = chunk.reached
  )
    into.transcripts.saveChunk(id, chunk);
}
