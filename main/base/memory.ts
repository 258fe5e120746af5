import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * Frees arrays' memory now, and empties every other view of it. The collector would let a hundred megabytes
 * gather first, and a long recording would then need more memory than a short one.
 */
export function release(...arrays: ArrayBufferView[]): void {
  for (const { buffer } of arrays) if (buffer instanceof ArrayBuffer && !buffer.detached) buffer.transfer(0);
}

const MOST_GARBAGE_BYTES = 6e6;
const MOST_SHARE_OF_TIME = 0.03;
let [bytesInUse, notBefore] = [0, 0];
let collect: (() => void) | undefined;

/** A message between processes leaves copies of itself that cannot be released. The collector would let 64 MB of them gather. */
export function collectMessages(): void {
  const { external_memory: bytes } = getHeapStatistics();
  bytesInUse = Math.min(bytesInUse, bytes);
  const began = performance.now();
  if (bytes < bytesInUse + MOST_GARBAGE_BYTES || began < notBefore) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  [bytesInUse, notBefore] = [Infinity, began + (performance.now() - began) / MOST_SHARE_OF_TIME];
}

const COLLECTING_MILLISECONDS = 100;

/** For hours of work that allocates at an even pace, which would otherwise double the space for new objects up to 128 MB. */
export function holdMemorySteady(): Disposable {
  setFlagsFromString('--semi-space-growth-factor=1');
  const collecting = setInterval(collectMessages, COLLECTING_MILLISECONDS);
  return {
    [Symbol.dispose]() {
      clearInterval(collecting);
      setFlagsFromString('--semi-space-growth-factor=2');
    },
  };
}
