import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { readUtf8File } from '../base/text-file.ts';
import { parseJson, validate } from '../base/validate.ts';
import { mergeRanges, type Range } from '../time/ranges.ts';

const id = z.union([z.string().min(1), z.number()], 'Expected an id, as text or a number');
const label = z.string().normalize('NFKC').trim().toLowerCase().nullish();
const RANGE_FORM = 'Expected [start, end] in seconds';

/** An empty answer is written `[]` or `[[]]`. */
const ranges = z
  .array(
    z
      .array(z.number(RANGE_FORM), RANGE_FORM)
      .refine(({ length }) => length === 0 || length === 2, RANGE_FORM),
    'Expected a list of [start, end]',
  )
  .transform((pairs) =>
    pairs.flatMap(([start, end]): Range[] => (start === undefined ? [] : [{ start, end: end! }])),
  );

/** The benchmark's second version also calls `query_id` just `id`. */
const withQueryId = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess(
    (item) => (item && typeof item === 'object' && 'id' in item ? { query_id: item.id, ...item } : item),
    schema,
  );

const questionSchema = withQueryId(
  z.object({
    query_id: id,
    video_id: id,
    query: z.string(),
    duration: z.number().nonnegative().nullish(),
    gt: ranges
      .refine((all) => all.every(({ start, end }) => start <= end), 'A range ends before it starts')
      // The scores assume true ranges in order and apart. Those that only touch stay as they are.
      .transform((all) => mergeRanges(all, -Number.MIN_VALUE)),
    duration_category: label,
    query_format: label,
    query_modality: label,
  }),
);
const predictionSchema = withQueryId(z.object({ query_id: id, answer: ranges }));

export type Question = z.output<typeof questionSchema>;
/** The predicted ranges for each query's id, in the order given. */
export type Answers = ReadonlyMap<string, Range[]>;

function readItems<Item extends { query_id: string | number }>(
  path: string,
  schema: z.ZodType<Item>,
): Item[] {
  const list = z.array(schema, 'Expected a list of queries').min(1, 'It holds no queries');
  const items = validate(list, parseJson(readUtf8File(path), path), path);
  const seen = new Set<string>();
  for (const { query_id } of items) {
    if (seen.has(String(query_id)))
      throw new RushesError('invalid-input', `${path} has query ${query_id} twice.`);
    seen.add(String(query_id));
  }
  return items;
}

export const readQuestions = (path: string): Question[] => readItems(path, questionSchema);

export function readAnswers(path: string, questions: readonly Question[]): Answers {
  const known = new Set(questions.map(({ query_id }) => String(query_id)));
  const predictions = readItems(path, predictionSchema);
  const stranger = predictions.find(({ query_id }) => !known.has(String(query_id)));
  if (stranger)
    throw new RushesError(
      'invalid-input',
      `${path} answers query ${stranger.query_id}, which the ground truth lacks.`,
    );
  return new Map(predictions.map(({ query_id, answer }) => [String(query_id), answer]));
}

/** A predictions file that the benchmark's own script also reads. */
export function formatAnswers(questions: readonly Question[], answers: Answers): string {
  const lines = questions.flatMap(({ query_id, video_id, query }) => {
    const answer = answers.get(String(query_id))?.map(({ start, end }) => [start, end]);
    return answer ? JSON.stringify({ query_id, video_id, query, answer, task: 'temporal_retrieval' }) : [];
  });
  return `[\n${lines.join(',\n')}\n]\n`;
}
