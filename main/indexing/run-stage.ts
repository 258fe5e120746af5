import { addAbortListener } from 'node:events';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { MODELS } from '../../native-models/models.ts';
import { attempt, stopsEverything, unwrap } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import { holdMemorySteady } from '../base/memory.ts';
import { isPresent, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { makeDecodable } from '../media/stills.ts';
import { isSameStamp, stampOf } from './identify.ts';
import { footageOf, type Task } from './plan.ts';
import type { StageChoices } from './stage.ts';

export interface StageRun extends StageChoices {
  library: Library;
  job: Job;
  gentle: boolean;
  /** Asked between chunks: whether to stop there so that other work can go first. */
  shouldGiveWay: () => boolean;
  onEnd: (task: Task, ending: 'finished' | 'failed' | 'no-model' | 'file-gone') => void;
}

/** Gentle indexing takes this share of the processor's cores. */
const GENTLE_SHARE = 0.25;
/** A pace measured over less time than this is mostly the loading of models. */
const PACE_MILLISECONDS = 3000;

/** Runs one stage over its tasks, a few files at a time. Returns what it had to do without, in words for the user. */
export async function runStage(
  tasks: Task[],
  { library, job: outer, gentle, speechModel, shouldGiveWay, onEnd }: StageRun,
): Promise<string[]> {
  const { stage } = tasks[0]!;
  using models = new ModelPool(gentle ? Math.ceil(GENTLE_SHARE * availableParallelism()) : undefined);
  using _memory = holdMemorySteady();
  const halt = new AbortController();
  const stopped = AbortSignal.any([outer.signal, halt.signal]);
  using _stopModels = addAbortListener(stopped, () => models[Symbol.dispose]());

  const total = tasks.reduce((sum, { asset, analysis }) => sum + asset.media.duration - analysis!.reached, 0);
  const report = trackProgress(outer, stage.task, total, 'seconds');
  const began = performance.now();
  let done = 0;

  async function analyse(task: Task): Promise<void> {
    const analysis = task.analysis!;
    const { path } = locate(task.asset);
    const known = library.assets.file(path);
    // ffmpeg takes a drive that goes away for the end of the file, so nothing is stored unless the file is still there.
    const isIntact = () =>
      known?.assetId === task.asset.id && isPresent(path) && isSameStamp(known, stampOf(path));
    const ended = new AbortController();
    const job = { report: outer.report, signal: AbortSignal.any([stopped, ended.signal]) };
    let { reached } = analysis;
    report(done, path);
    const outcome = await attempt(async () => {
      if (!isIntact()) return false;
      await makeDecodable(path, job.signal);
      for await (const findings of stage.analyse(footageOf(task.asset, path), reached, {
        models,
        job,
        speechModel,
      })) {
        if (stopped.aborted || !isIntact()) return false;
        library.analyses.append(analysis.id, findings);
        report((done += findings.reached - reached), path);
        reached = findings.reached;
        const elapsed = performance.now() - began;
        if (elapsed > PACE_MILLISECONDS) library.queue.note(stage.channel, 'pace', (1000 * done) / elapsed);
        if (reached < task.asset.media.duration && shouldGiveWay()) return false;
      }
      return !stopped.aborted && isIntact();
    });
    ended.abort();

    if (outcome.ok && outcome.value) {
      library.analyses.complete(analysis);
      onEnd(task, 'finished');
    } else if (stopped.aborted) return;
    else if (!outcome.ok && stopsEverything(outcome.error)) unwrap(outcome);
    else if (!isIntact()) onEnd(task, 'file-gone');
    else if (outcome.ok) return;
    else if (outcome.error.code === 'model-unavailable') onEnd(task, 'no-model');
    else {
      library.analyses.fail(analysis.id, outcome.error.message);
      onEnd(task, 'failed');
    }
  }

  await pMap(
    tasks,
    (task) =>
      stopped.aborted || shouldGiveWay()
        ? undefined
        : analyse(task).catch((error: unknown) => halt.abort(error)),
    { concurrency: gentle ? 1 : models.lanes + 1 },
  );
  halt.signal.throwIfAborted();
  const lacking = Array.from(
    models.missing,
    ([name, { message }]) => `${MODELS[name].purpose} is not available. ${message}`,
  );
  if (!stopped.aborted) library.queue.note(stage.channel, 'lacking', lacking.join(' ') || null);
  return lacking;
}
