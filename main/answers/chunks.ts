import { lengthOf, overlapOf, type Range, spanOf } from '../time/ranges.ts';
import { type Exhibit, inTimeOrder, type Video } from './exhibits.ts';
import type { Relevant } from './relevance.ts';

/** What a language model reads at one time. */
export interface Chunk extends Range {
  video: Video;
  /** All that is said in it, and the main lines on the screen. */
  words: Exhibit[];
  /** The log odds of its most relevant sentence. */
  odds: number;
}

const CHUNK_SECONDS = 120;
/** What is read on each side of the relevant part, where there is room. */
const CONTEXT_SECONDS = 15;
const MOST_SHOWN = 12;

function chunkAround(cluster: Exhibit[], odds: number): Chunk {
  const { video } = cluster[0]!;
  const { start, end } = spanOf(cluster);
  const margin = Math.min(CONTEXT_SECONDS, Math.max(0, CHUNK_SECONDS - (end - start)) / 2);
  const range = { start: Math.max(0, start - margin), end: Math.min(end + margin, start + CHUNK_SECONDS) };
  const said = video.said.filter((sentence) => overlapOf(sentence, range) > lengthOf(sentence) / 2);
  const shown = video.shown
    .filter((line) => overlapOf(line, range) > 0)
    .sort((a, b) => b.stems.size - a.stems.size)
    .slice(0, MOST_SHOWN);
  return {
    ...range,
    video,
    odds,
    words: inTimeOrder([...cluster.filter(({ text }) => text), ...said, ...shown]),
  };
}

/** The relevant footage in chunks of at most two minutes: each video's best first, so that every source is heard. */
export function chunksOf({ words, sensed }: Relevant, withPictures: boolean): Chunk[] {
  const seen = withPictures ? sensed.filter(({ exhibit }) => exhibit.channel === 'picture') : [];
  const odds = new Map([
    ...words.map(({ exhibit, odds }) => [exhibit, odds] as const),
    ...seen.map(({ exhibit, score }) => [exhibit, (words[0]?.odds ?? 0) + Math.log(score)] as const),
  ]);
  const clusters: Exhibit[][] = [];
  for (const exhibit of inTimeOrder(odds.keys())) {
    const first = clusters.at(-1)?.[0];
    if (first?.video === exhibit.video && exhibit.end - first.start <= CHUNK_SECONDS)
      clusters.at(-1)!.push(exhibit);
    else clusters.push([exhibit]);
  }
  const chunks = clusters
    .map((cluster) => chunkAround(cluster, Math.max(...cluster.map((exhibit) => odds.get(exhibit)!))))
    .sort((a, b) => b.odds - a.odds);
  const bestOfEach = [...Map.groupBy(chunks, ({ video }) => video).values()].map(([best]) => best!);
  return [...new Set([...bestOfEach, ...chunks])];
}
