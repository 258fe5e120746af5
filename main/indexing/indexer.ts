import { constants, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StageName } from '../base/evidence.ts';
import { type Job, reportBusy } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import type { QueueState } from '../library/queue.ts';
import { tryLock } from './indexing-lock.ts';
import { enqueue, type IndexRequest, inOrder, planWork, type Task } from './plan.ts';
import { runStage } from './run-stage.ts';

export interface IndexResult {
  /** The assets for which some channel was finished. */
  indexed: Set<number>;
  /** Files that changed or went away while they were being read. */
  interrupted: Set<string>;
  /** Models that could not be had, in words for the user. */
  lacking: Map<string, StageName>;
  /** Tasks that wait for a model or a file, and that the same run does not try again. */
  setAside: Set<string>;
}

const POLL_MILLISECONDS = 200;
/** New footage has its cheap stages done before older footage's dear ones, but models are not reloaded more often than this. */
const TURN_MILLISECONDS = 30_000;

const keyOf = ({ asset, stage, version }: Task) => `${asset.id} ${stage.channel} ${version}`;

export const emptyResult = (): IndexResult => ({
  indexed: new Set(),
  interrupted: new Set(),
  lacking: new Map(),
  setAside: new Set(),
});

/** Works through `tasks` until they are done or the queue is changed, by any process. */
async function takeTurn(
  library: Library,
  tasks: Task[],
  state: QueueState,
  { speechModel }: IndexRequest,
  result: IndexResult,
  job: Job,
): Promise<void> {
  const changed = new AbortController();
  using _poll = setInterval(
    () => library.queue.state().revision === state.revision || changed.abort(),
    POLL_MILLISECONDS,
  );
  const signal = AbortSignal.any([job.signal, changed.signal]);
  const [began, arrivals] = [performance.now(), library.queue.arrivals()];
  const shouldGiveWay = () =>
    performance.now() - began > TURN_MILLISECONDS && library.queue.arrivals() !== arrivals;
  // Models and decoders inherit it.
  if (state.gentle) setPriority(constants.priority.PRIORITY_LOW);

  for (const batch of inOrder(tasks, library.queue.wanted())) {
    if (signal.aborted || shouldGiveWay()) return;
    const lacking = await runStage(batch, {
      library,
      job: { signal, report: job.report },
      gentle: state.gentle,
      speechModel,
      shouldGiveWay,
      onEnd(task, ending) {
        if (ending === 'finished') result.indexed.add(task.asset.id);
        if (ending === 'file-gone') result.interrupted.add(task.asset.paths[0]!);
        if (ending === 'file-gone' || ending === 'no-model') result.setAside.add(keyOf(task));
      },
    });
    for (const sentence of lacking) result.lacking.set(sentence, batch[0]!.stage.channel);
  }
}

/** Packs what an upgrade, a removal or a correction has left loose. */
async function packVectors({ slabs }: Library, job: Job): Promise<void> {
  slabs.tidy();
  while (slabs.packSome()) {
    reportBusy(job, 'Preparing search');
    // Another process may be waiting to write.
    await sleep(POLL_MILLISECONDS / 10, undefined, { signal: job.signal });
  }
}

/** Indexes until nothing is left that can be done. It waits while the queue is paused or another process holds it. */
export async function index(
  library: Library,
  request: IndexRequest,
  job: Job,
  result = emptyResult(),
): Promise<IndexResult> {
  const plan = () => {
    const { tasks, obsolete } = planWork(library, request);
    return { tasks: tasks.filter((task) => !result.setAside.has(keyOf(task))), obsolete };
  };
  for (;;) {
    job.signal.throwIfAborted();
    const revision = library.revision();
    let work = plan();
    if (work.tasks.length + work.obsolete.length === 0) {
      await packVectors(library, job);
      return result;
    }
    const state = library.queue.state();
    {
      using lock = await tryLock(library, job);
      if (!lock) continue;
      if (library.revision() !== revision) work = plan();
      enqueue(library, work);
      if (!state.paused) await takeTurn(library, work.tasks, state, request, result, job);
    }
    if (!state.paused) continue;
    reportBusy(job, 'Indexing is paused');
    const arrivals = library.queue.arrivals();
    while (library.queue.state().revision === state.revision && library.queue.arrivals() === arrivals) {
      await sleep(POLL_MILLISECONDS, undefined, { signal: job.signal });
    }
  }
}
