import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { type Job, trackProgress } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { refineEdges } from '../search/refine-edges.ts';
import type { GivenClip } from './schemas.ts';

/** An export follows its preview, and must cut where that did without decoding every edge again. */
const latest = new WeakMap<Library, { key: string; clips: GivenClip[] }>();

/** A search's moments with their edges moved as an editor would mark them. Other clips stay as they were given. */
export async function refined(
  library: Library,
  { clips, refine }: { clips: GivenClip[]; refine: boolean },
  job: Job,
): Promise<GivenClip[]> {
  if (!refine) return clips;
  const key = JSON.stringify(clips);
  const known = latest.get(library);
  if (known?.key === key) return known.clips;

  const report = trackProgress(job, 'Finding exact edges', clips.length, 'files');
  let done = 0;
  async function refineClip(clip: GivenClip): Promise<GivenClip> {
    const { assetId, start, end, reasons } = clip;
    if (assetId === undefined) return clip;
    const matched = reasons?.filter((reason) => reason.kind === 'speech');
    const edges = await refineEdges(library, { assetId, start, end, matched }, job.signal);
    report(++done, clip.file);
    return { ...clip, ...edges };
  }
  const result = await pMap(clips, refineClip, { concurrency: availableParallelism(), signal: job.signal });
  latest.set(library, { key, clips: result });
  return result;
}
