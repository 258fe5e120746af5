import { toFailure } from '../main/base/errors.ts';
import { HostProcess } from './host/host-process.ts';
import type { Target } from './host/main.ts';
import type { Placement, Precision } from './runtime.ts';
import { cosine } from './vectors.ts';

/** How a device did beside the CPU: its speed as a multiple of the CPU's, or why it cannot be used. */
export type Verdict = { precision: Precision; speedUp: number } | { problem: string };

/** The CPU's int8 and a GPU's floating point agree to about 0.99. A faulty driver gives noise. */
const LEAST_AGREEMENT = 0.95;
/** The first run may have to build the graph and compile shaders. */
const FIRST_RUN_SECONDS = 120;
const TIMED_RUNS = 2;

export interface Trial {
  numbers: Float32Array;
  /** For each input of its batch. */
  seconds: number;
}

/** Runs a model's fixed trial in a process of its own, which may crash. */
export async function runTrial(target: Target, signal: AbortSignal): Promise<Trial> {
  signal.throwIfAborted();
  using host = new HostProcess();
  const stop = () => host[Symbol.dispose]();
  signal.addEventListener('abort', stop);
  try {
    const ask = () => host.ask<Float32Array>({ ...target, action: 'trial' }, FIRST_RUN_SECONDS);
    const numbers = await ask();
    let seconds = Infinity;
    for (let n = 0; n < TIMED_RUNS; n++) {
      const began = performance.now();
      await ask();
      seconds = Math.min(seconds, (performance.now() - began) / 1000);
    }
    return { numbers, seconds: seconds / (target.placement.batch ?? 1) };
  } finally {
    signal.removeEventListener('abort', stop);
    signal.throwIfAborted();
  }
}

/** Tries each placement of one device in turn, and judges the first that agrees with the CPU. */
export async function judgeDevice(
  model: Target['model'],
  placements: Placement[],
  onCpu: () => Promise<Trial>,
  signal: AbortSignal,
): Promise<Verdict> {
  let problem = '';
  for (const placement of placements) {
    try {
      const trial = await runTrial({ model, placement }, signal);
      const reference = await onCpu();
      if (cosine(trial.numbers, reference.numbers) >= LEAST_AGREEMENT) {
        return { precision: placement.precision, speedUp: reference.seconds / trial.seconds };
      }
      problem = "Its output differs from the CPU's.";
    } catch (error) {
      signal.throwIfAborted();
      // The runtime's messages start with the place in its own source.
      problem = toFailure(error)
        .message.replace(/^\S+\.cc:\d+ .* was false\. /s, '')
        .trim();
    }
  }
  return { problem };
}
