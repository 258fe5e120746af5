import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StageName } from '../base/evidence.ts';
import { type Job, trackProgress } from '../base/job.ts';
import { footageOf } from '../indexing/plan.ts';
import { stagesOf } from '../indexing/stages.ts';
import type { Analysis } from '../library/analyses.ts';
import type { KnownFile } from '../library/assets.ts';
import type { StoredAsset } from '../library/copies.ts';
import type { Library } from '../library/library.ts';
import {
  copyCorrections,
  copyHearing,
  copySpeakerNames,
  copySubtitles,
  isOfChosenTrack,
  type Pair,
} from './copy-speech.ts';

/** An asset of the library that is copied from, with its places as the other library should know them. */
export interface Incoming extends StoredAsset {
  files: KnownFile[];
}

/** Counts of files. */
export interface StageOutcome {
  channel: StageName;
  copied: number;
  /** The library had finished them itself. */
  kept: number;
  /** Unfinished, or made by another model. */
  toDo: number;
}

/** A version starts with its model and rules. What follows a bar depends on the footage and the user. */
const modelOf = (version: string) => version.split('|')[0];

const finished = (library: Library, assetId: number, channel: StageName) =>
  library.analyses.of(assetId).find((analysis) => analysis.channel === channel && analysis.complete);

function copyStage(pair: Pair, channel: StageName, version: string): 'copied' | 'kept' | 'toDo' {
  const { from, fromId, into, id } = pair;
  const [ours, theirs] = [finished(into, id, channel), finished(from, fromId, channel)];
  const suits = (analysis: Analysis) => modelOf(analysis.version) === modelOf(version);
  const isSpeech = channel === 'speech';
  if (ours && (isSpeech ? isOfChosenTrack(into, id, pair) : suits(ours))) return 'kept';
  if (!theirs || !(isSpeech ? isOfChosenTrack(from, fromId, pair) : suits(theirs))) return 'toDo';

  // Words outlast any model: if their vectors do not suit, indexing makes new ones without listening.
  if (isSpeech) copyHearing(pair);
  for (const own of into.analyses.of(id)) if (own.channel === channel) into.analyses.drop(own.id);
  if (suits(theirs)) {
    const copy = into.analyses.begin(id, channel, theirs.version);
    into.analyses.append(copy.id, { reached: theirs.reached, ...from.copies.findings(theirs.id) });
    into.analyses.complete(copy);
  }
  return 'copied';
}

/** Footage that the library has a place for keeps it, and no other footage loses one. */
function place({ assets, copies }: Library, assetId: number, { files, formerPath, superseded }: Incoming) {
  if (assets.get(assetId)) return;
  const free = files.filter(({ path }) => !assets.file(path)?.assetId);
  for (const file of free) assets.recordFile({ ...file, assetId });
  const taken = files[0]?.path ?? formerPath;
  if (free.length === 0 && taken) copies.setFormerPlace(assetId, taken, superseded);
}

/**
 * Gives `into` the assets of `from`, matched by content, with each finished stage that it lacks and could
 * have made itself. Every step leaves a sound library, and copying again adds only what is missing.
 */
export async function copyFootage(from: Library, assets: Incoming[], into: Library, job: Job) {
  const stages = stagesOf(into).map((stage) => ({
    stage,
    outcome: { channel: stage.channel, copied: 0, kept: 0, toDo: 0 } satisfies StageOutcome,
  }));
  const report = trackProgress(job, 'Copying analysis', assets.length, 'files');
  const assetIds = new Map<number, number>();
  let corrections = 0;
  /** The library that is read may be in use too. */
  const atomically = <Result>(work: () => Result) => from.atomically(() => into.atomically(work));

  for (const [done, asset] of assets.entries()) {
    report(done, asset.files[0]?.path);
    await nextTurn(undefined, { signal: job.signal });
    const pair = atomically(() => {
      const ids = { from, fromId: asset.id, into, id: into.copies.adopt(asset) };
      place(into, ids.id, asset);
      corrections += copyCorrections(ids);
      copySpeakerNames(ids);
      copySubtitles(ids);
      return ids;
    });
    assetIds.set(asset.id, pair.id);
    const own = into.assets.get(pair.id);
    if (!own) continue;
    for (const { stage, outcome } of stages) {
      const version = stage.versionFor(footageOf(own, own.paths[0]!), {});
      if (version) outcome[atomically(() => copyStage(pair, stage.channel, version))]++;
    }
  }
  return { assetIds, corrections, stages: stages.map(({ outcome }): StageOutcome => outcome) };
}
