import type { z } from 'zod';
import type { Job } from '../base/job.ts';
import type { Workspace } from './workspace.ts';

export interface Command<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  input: Schema;
  /** Set on commands that index. The window runs these in a process of their own, at low priority. */
  background?: true;
  /** The result is plain data, which survives JSON and the window's message ports. */
  run(input: z.output<Schema>, workspace: Workspace, job: Job): Result | Promise<Result>;
}

/** Ties a handler's input type to its schema. */
export const command = <Schema extends z.ZodType, Result>(definition: Command<Schema, Result>) => definition;
