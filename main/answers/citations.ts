import { spanOf } from '../time/ranges.ts';
import type { Citation } from './answer.ts';
import { type Exhibit, inTimeOrder, joined } from './exhibits.ts';

/** A logo may stay on the screen for an hour, and a clip need not. */
const LONGEST_CITATION_SECONDS = 60;

/** One citation for each run of sentences, and for each other exhibit. */
export function citationsOf(exhibits: Iterable<Exhibit>): Citation[] {
  const runs: Exhibit[][] = [];
  for (const exhibit of inTimeOrder(exhibits)) {
    const run = runs.find(
      (open) =>
        open.at(-1) === exhibit.before &&
        open[0]!.speaker === exhibit.speaker &&
        exhibit.end - open[0]!.start <= LONGEST_CITATION_SECONDS,
    );
    if (run) run.push(exhibit);
    else runs.push([exhibit]);
  }
  return runs.map((run) => {
    const { video, channel, speaker } = run[0]!;
    const { start, end } = spanOf(run);
    return {
      assetId: video.assetId,
      file: video.file,
      channel,
      start,
      end: channel === 'speech' ? end : Math.min(end, start + LONGEST_CITATION_SECONDS),
      quote: joined(run),
      speaker,
    };
  });
}
