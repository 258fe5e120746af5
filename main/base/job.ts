export interface Progress {
  /** What is being done, in words for the user: "Indexing picture". */
  task: string;
  /** The file or model in hand. */
  item?: string;
  done: number;
  /** Zero when the amount of work is unknown. */
  total: number;
  unit: 'bytes' | 'seconds' | 'files';
  secondsLeft?: number;
}

/** How long-running work is cancelled and watched. */
export interface Job {
  signal: AbortSignal;
  report: (progress: Progress) => void;
}

export const unwatchedJob: Job = { signal: new AbortController().signal, report: () => {} };

export function reportBusy(job: Job, task: string, item?: string): void {
  job.report({ task, item, done: 0, total: 0, unit: 'files' });
}

/** Returns a function that reports how far one task has come, with the time left at its pace so far. */
export function trackProgress(job: Job, task: string, total: number, unit: Progress['unit']) {
  let first: { done: number; at: number } | undefined;
  return (done: number, item?: string): void => {
    first ??= { done, at: performance.now() };
    const pace = (done - first.done) / ((performance.now() - first.at) / 1000);
    job.report({ task, item, done, total, unit, secondsLeft: pace > 0 ? (total - done) / pace : undefined });
  };
}

/**
 * Gives a function that opens something for the first job to ask, and shares it with the rest. A failure is not
 * kept, and one job's cancellation is not another's.
 */
export function openedOnce<Value>(open: (job: Job) => Promise<Value>): (job: Job) => Promise<Value> {
  let shared: { opening: Promise<Value>; signal: AbortSignal } | undefined;
  return async (job) => {
    for (;;) {
      const joined = (shared ??= { opening: open(job), signal: job.signal });
      try {
        return await joined.opening;
      } catch (error) {
        if (shared === joined) shared = undefined;
        if (job.signal.aborted || !joined.signal.aborted) throw error;
      }
    }
  };
}
