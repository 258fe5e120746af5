import type { Models } from '../../../native-models/models.ts';
import { toFailure } from '../../base/errors.ts';
import type { StageName } from '../../base/evidence.ts';
import type { Job } from '../../base/job.ts';
import type { Library } from '../../library/library.ts';
import { soundClasses } from '../../search/sound/sound-classes.ts';
import type { DialogueEntry, Entry, Screenplay } from './entries.ts';
import { textEntries } from './screen-text.ts';
import { shotEntries } from './shots.ts';
import { soundEntries } from './sounds.ts';

const dialogueOf = (library: Library, assetId: number): DialogueEntry[] =>
  library.evidence.of(assetId, 'speech').map(({ id, start, end, text, speaker }) => ({
    kind: 'dialogue',
    start,
    end,
    text: text!,
    line: id,
    speaker,
  }));

async function soundsOf(library: Library, assetId: number, job: Job): Promise<Entry[]> {
  const passages = library.evidence.vectorsOf(assetId, 'sound').map((row) => ({ ...row, assetId }));
  return passages.length > 0 ? soundEntries(passages, await soundClasses(job)) : [];
}

const PARTS: Record<StageName, string> = {
  picture: 'shots',
  sound: 'sounds',
  speech: 'dialogue',
  text: 'on-screen text',
  voices: 'speakers',
  camera: 'camera movement',
};

/** What indexing has begun and not finished. */
function gapsIn(library: Library, assetId: number): string[] {
  const unfinished = library.analyses.of(assetId).filter(({ complete }) => !complete);
  const lacking = new Map(library.queue.stages().map(({ channel, lacking }) => [channel, lacking]));
  const byReason = Map.groupBy(unfinished, ({ channel, failure }) => failure ?? lacking.get(channel) ?? null);
  return [...byReason].map(([reason, analyses]) => {
    const parts = analyses.map(({ channel }) => PARTS[channel]).join(', ');
    return reason ? `Missing: ${parts}. ${reason}` : `Still being indexed: ${parts}.`;
  });
}

/** The timed log of one file, from what the library holds. It reads no media, so the file may be offline. */
export async function screenplayOf(
  library: Library,
  models: Models,
  assetId: number,
  job: Job,
): Promise<Screenplay> {
  const notes = gapsIn(library, assetId);
  const ifAvailable = (what: string, entries: Promise<Entry[]>) =>
    entries.catch((error: unknown) => {
      const { code, message } = toFailure(error);
      if (code !== 'model-unavailable') throw error;
      notes.push(`${what} are left out. ${message}`);
      return [];
    });
  const entries = [
    ...(await ifAvailable('Shots', shotEntries(library, models, assetId, job))),
    ...textEntries(library.evidence.of(assetId, 'text')),
    ...(await ifAvailable('Sounds', soundsOf(library, assetId, job))),
    ...dialogueOf(library, assetId),
  ];
  return { entries: entries.sort((a, b) => a.start - b.start), notes };
}
