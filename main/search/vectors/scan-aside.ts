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
}

let thread: Worker | undefined;

function start(): Worker {
  const started = new Worker(createRequire(import.meta.url).resolve('#dist/scan-thread.js'));
  // Only a request in hand keeps the process alive.
  started.unref();
  return started.on('error', () => {}).once('exit', () => (thread = undefined));
}

/** `scan` on a thread of its own. It waits on memory, so the rest of a search can go on meanwhile. */
export async function scanAside(stretches: Stretch[], query: Query): Promise<boolean[]> {
  const { port1: own, port2: answers } = new MessageChannel();
  (thread ??= start()).postMessage({ stretches, query, answers } satisfies ScanRequest, [answers]);
  try {
    const [outcome] = (await Promise.race([once(own, 'message'), once(own, 'close')])) as [
      Outcome<boolean[]>,
    ];
    if (!('ok' in outcome)) throw new RushesError('process-crashed', 'The thread that searches has stopped.');
    return unwrap(outcome);
  } finally {
    own.close();
  }
}
