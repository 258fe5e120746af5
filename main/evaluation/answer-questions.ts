import { statSync } from 'node:fs';
import { basename, parse } from 'node:path';
import { attempt, RushesError, unwrap } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import { discover } from '../indexing/discover.ts';
import { mergeRanges, type Range } from '../time/ranges.ts';
import { toWholeSeconds } from './scores.ts';
import type { Answers, Question } from './vue-tr-files.ts';

/** The two things that a user does, as the commands do them. */
export interface Product {
  /** Returns what went wrong, in words for the user. */
  add: (paths: string[]) => Promise<string[]>;
  search: (query: string, file: string) => Promise<Range[]>;
}

/** The file in or under `folder` for each video's id, which is its name with or without the extension. */
function findVideos(questions: readonly Question[], folder: string): Map<string, string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new RushesError('not-found', `${folder} is not a folder.`);
  const paths = discover([folder]).files.map(({ path }) => path);
  const byName = Map.groupBy(paths, (path) => basename(path).normalize());
  const byStem = Map.groupBy(paths, (path) => parse(path).name.normalize());
  const videos = new Map<string, string>();
  for (const id of new Set(questions.map(({ video_id }) => String(video_id)))) {
    const [path, other] = byName.get(id.normalize()) ?? byStem.get(id.normalize()) ?? [];
    if (other)
      throw new RushesError('invalid-input', `Video ${id} could be ${path} or ${other}. Remove one.`);
    if (path) videos.set(id, path);
  }
  if (videos.size === 0)
    throw new RushesError(
      'not-found',
      `No file in ${folder} is named after a video_id, such as ${questions[0]!.video_id}.`,
    );
  return videos;
}

/** Indexes the videos that are in `folder`, and asks each its questions. The others' questions get no answer. */
export async function answerQuestions(
  questions: readonly Question[],
  folder: string,
  product: Product,
  job: Job,
): Promise<{ answers: Answers; problems: string[] }> {
  const videos = findVideos(questions, folder);
  const problems = await product.add([...videos.values()]);
  const asked = questions.filter(({ video_id }) => videos.has(String(video_id)));
  const report = trackProgress(job, 'Searching', asked.length, 'files');
  const answers = new Map<string, Range[]>();
  for (const { query_id, video_id, query } of asked) {
    job.signal.throwIfAborted();
    const file = videos.get(String(video_id))!;
    report(answers.size, file);
    const outcome = await attempt(() => product.search(query, file));
    // A query or a file that the product refuses is its own failure, and scores as nothing found.
    if (!outcome.ok && ['invalid-input', 'not-found'].includes(outcome.error.code)) {
      problems.push(`Query ${query_id}: ${outcome.error.message}`);
      answers.set(String(query_id), []);
      continue;
    }
    // Ranges that overlapped once the scorer had rounded them would count twice.
    answers.set(String(query_id), mergeRanges(unwrap(outcome).map(toWholeSeconds)));
  }
  return { answers, problems };
}
