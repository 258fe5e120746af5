import { z } from 'zod';
import { RushesError } from './errors.ts';

/** Checks outside data against `schema`. `source` says where it came from, for the message. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  source: string,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
  throw new RushesError('invalid-input', `${source}: ${problems.join('; ')}`);
}

export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RushesError('invalid-input', `${source} is not valid JSON: ${(error as Error).message}`);
  }
}
