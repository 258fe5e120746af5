import type { Outcome } from '../base/errors.ts';
import type { Progress } from '../base/job.ts';

/** Indexing has its own process so that it can run at low priority, and media so that playback never waits for a search. */
export type Role = 'commands' | 'indexing' | 'media';

export type ToWorker =
  { kind: 'call'; id: number; name: string; input: unknown } | { kind: 'cancel'; id: number };

export type FromWorker =
  | { kind: 'ready'; roles: Record<string, Role> }
  | { kind: 'progress'; id: number; progress: Progress }
  | { kind: 'outcome'; id: number; outcome: Outcome<unknown> };
