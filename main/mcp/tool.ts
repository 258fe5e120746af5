import { z } from 'zod';
import type { CommandName, InputOf, ResultOf } from '../api/commands.ts';
import { place } from '../base/path-schemas.ts';
import type { Asset } from '../library/assets.ts';

/** All that a tool can reach. */
export interface Access {
  call<Name extends CommandName>(this: void, name: Name, input: InputOf<Name>): Promise<ResultOf<Name>>;
  /** The library's footage at a path. It refuses any other file, without looking at the disk. */
  assetAt(this: void, path: string): Asset;
}

/** One command of the table, as an agent is offered it: described, and with only what an agent needs going in and out. */
export interface Tool<Schema extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Schema;
  /** Absent on a tool that changes nothing. */
  effect?: 'adds' | 'may-replace';
  /** Plain data, or the bytes of a JPEG. */
  run(input: z.output<Schema>, access: Access): Promise<object | Uint8Array>;
}

/** Ties a tool's input type to its schema. */
export const tool = <Schema extends z.ZodObject>(definition: Tool<Schema>) => definition;

export const file = place.describe(
  'The absolute path of a file in the library, as `search` or `list_footage` gives it',
);
export const within = z
  .array(place)
  .min(1)
  .optional()
  .describe('Only these files and folders of the library');
export const seconds = z.number().nonnegative().describe("Seconds from the file's first frame");
