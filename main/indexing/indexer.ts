import { join } from 'node:path';
import pMap from 'p-map';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { attempt, unwrap } from '../base/errors.ts';
import type { Channel } from '../base/evidence.ts';
import { type Job, reportBusy, trackProgress } from '../base/job.ts';
import { acquireLock } from '../base/lock.ts';
import type { SpeechSize } from '../base/settings.ts';
import { locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import type { Problem } from './discover.ts';
import { stagesOf } from './stages.ts';

export interface IndexRequest {
  assetIds: Set<number>;
  only?: Channel[];
  speechModel?: SpeechSize;
}

export async function index(library: Library, { assetIds, only, speechModel }: IndexRequest, job: Job) {
  using _lock = await acquireLock(join(library.folder, 'indexing.lock'), {
    signal: job.signal,
    onWait: () => reportBusy(job, 'Waiting for another Rushes that is indexing this library'),
  });
  const assets = library.assets.all().filter(({ id }) => assetIds.has(id));
  const failures: Problem[] = [];
  const unavailable = new Map<Channel, string>();
  const indexed = new Set<number>();
  for (const stage of stagesOf(library).filter(({ channel }) => only?.includes(channel) ?? true)) {
    using models = new ModelPool();
    job.signal.addEventListener('abort', () => models[Symbol.dispose]());
    const context = { models, job, speechModel };
    const tasks = [];
    for (const asset of assets) {
      const footage = { assetId: asset.id, path: locate(asset).path, media: asset.media };
      const version = await stage.versionFor(footage, context);
      if (!version) continue;
      const analysis = library.analyses.begin(asset.id, stage.channel, version);
      if (!analysis.complete) tasks.push({ footage, analysis });
    }
    const total = tasks.reduce(
      (sum, { footage, analysis }) => sum + footage.media.duration - analysis.reached,
      0,
    );
    const report = trackProgress(job, stage.task, total, 'seconds');
    let done = 0;
    await pMap(
      tasks,
      async ({ footage, analysis }) => {
        report(done, footage.path);
        const outcome = await attempt(async () => {
          let { reached } = analysis;
          for await (const findings of stage.analyse(footage, reached, context)) {
            library.analyses.append(analysis.id, findings);
            report((done += findings.reached - reached), footage.path);
            reached = findings.reached;
          }
          library.analyses.complete(analysis);
          indexed.add(footage.assetId);
        });
        job.signal.throwIfAborted();
        if (outcome.ok) return;
        const { code, message } = outcome.error;
        if (code === 'tool-missing') unwrap(outcome);
        if (code === 'model-unavailable') return void unavailable.set(stage.channel, message);
        library.analyses.fail(analysis.id, message);
        failures.push({ path: footage.path, reason: message });
      },
      { concurrency: models.lanes + 1 },
    );
  }
  return {
    indexed: indexed.size,
    failures,
    unavailable: Array.from(unavailable, ([channel, reason]) => ({ channel, reason })),
  };
}
