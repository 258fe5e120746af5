import { once } from 'node:events';
import { createRequire } from 'node:module';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import type { Query } from '../../../native-models/dot-products.ts';
import { type Outcome, RushesError, unwrap } from '../../base/errors.ts';
import type { Stretch } from './scan.ts';

export interface ScanRequest {
  stretches: Stretch[];
  query: Query;
  answers: MessagePort;
  /** Its one number is zero until the scan has ended. */
  ended: Int32Array;
}

const MOST_EXIT_MILLISECONDS = 5000;

let thread: Worker | undefined;
const inHand = new Set<ScanRequest>();

// A thread that is stopped inside the runtime crashes its process.
process.on('exit', () => {
  for (const { ended } of inHand) Atomics.wait(ended, 0, 0, MOST_EXIT_MILLISECONDS);
});

function start(): Worker {
  const started = new Worker(createRequire(import.meta.url).resolve('#dist/scan-thread.js'));
  // Only a request in hand keeps the process alive. It hears of a failure when its port closes.
  started.unref();
  return started.on('error', () => {}).once('exit', () => (thread = undefined));
}

/** `scan` on a thread of its own. It waits on memory, so the rest of a search can go on meanwhile. */
export async function scanAside(stretches: Stretch[], query: Query): Promise<boolean[]> {
  const { port1: own, port2: answers } = new MessageChannel();
  const request = { stretches, query, answers, ended: new Int32Array(new SharedArrayBuffer(4)) };
  (thread ??= start()).postMessage(request, [answers]);
  inHand.add(request);
  try {
    const [outcome] = (await Promise.race([once(own, 'message'), once(own, 'close')])) as [
      Outcome<boolean[]>,
    ];
    if (!('ok' in outcome)) throw new RushesError('process-crashed', 'The thread that searches has stopped.');
    return unwrap(outcome);
  } finally {
    inHand.delete(request);
    own.close();
  }
}
