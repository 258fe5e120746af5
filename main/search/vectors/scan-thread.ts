// The entry of the thread that scans a large library's vectors.
import { parentPort } from 'node:worker_threads';
import { attempt } from '../../base/errors.ts';
import { scan } from './scan.ts';
import type { ScanRequest } from './scan-aside.ts';

parentPort!.on('message', ({ stretches, query, answers, ended }: ScanRequest) => {
  void attempt(() => scan(stretches, query)).then((outcome) => {
    answers.postMessage(outcome);
    Atomics.store(ended, 0, 1);
    Atomics.notify(ended, 0);
  });
});
