import { z } from 'zod';
import { attempt, unwrap } from '../base/errors.ts';
import { readUtf8File } from '../base/text-file.ts';
import { parseJson, validate } from '../base/validate.ts';
import { printable } from './format.ts';
import { print, userPath, warn } from './session.ts';

export const BATCH_OPTION = [
  '--batch <file>',
  'read one JSON request a line, and print one JSON answer a line',
] as const;

const requestSchema = z.looseObject({ id: z.unknown().optional() });

/** Answers each line of a JSON Lines file. A request that fails gets an `error`, and the rest go on. */
export async function runBatch(
  file: string,
  answer: (request: Record<string, unknown>, id: unknown) => Promise<object>,
): Promise<void> {
  const lines = readUtf8File(userPath(file)).split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const where = `Line ${index + 1} of ${file}`;
    let id: unknown;
    const outcome = await attempt(() => {
      const { id: given, ...request } = validate(requestSchema, parseJson(line, where), where);
      id = given;
      return answer(request, id);
    });
    if (!outcome.ok) {
      if (outcome.error.code === 'cancelled') unwrap(outcome);
      warn(`rushes: line ${index + 1}: ${printable(outcome.error.message)}`);
      process.exitCode = 1;
    }
    print(JSON.stringify({ id, ...(outcome.ok ? outcome.value : { error: outcome.error }) }));
  }
}
