import { RushesError } from '../base/errors.ts';
import type { Footage } from '../base/media-info.ts';
import { type Asset, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { readSmallFrames } from '../media/small-frames.ts';
import { mergeRanges, overlapOf, type Range, spanOf } from '../time/ranges.ts';
import { CONTEXT_SECONDS, findCuts } from './find-cuts.ts';

/** Pictures are indexed about a second apart, so an edge found from them may be this far from its cut. */
const REACH_SECONDS = 1.1;
/** Times this close are the same time: some containers round them to the millisecond. */
const SAME_TIME = 0.001;

export interface Surroundings {
  duration: number;
  /** The first frame of each shot near the edges. */
  cuts: readonly number[];
  words: readonly Range[];
  /** The speech for which the range was chosen. If this is not known, every word in the range is kept. */
  matched?: readonly Range[];
}

/** Moves each edge to its nearest cut, or failing that out of the word that it splits. */
export function placeEdges(range: Range, { duration, cuts, words, matched = [range] }: Surroundings): Range {
  // Where two voices overlap, there is no gap until both words end.
  const unbroken = mergeRanges(words, -SAME_TIME);
  const wordAt = (time: number) =>
    unbroken.find(({ start, end }) => time > start + SAME_TIME && time < end - SAME_TIME);
  const wanted = (word: Range) =>
    [[range], matched].every((parts) => parts.some((part) => overlapOf(word, part) > SAME_TIME));
  const kept = spanOf(unbroken.filter(wanted));
  const middle = (range.start + range.end) / 2;

  const place = (side: keyof Range): number => {
    const edge = range[side];
    const distance = (time: number) => Math.abs(time - edge);
    const leavesEnough = (time: number) =>
      side === 'start'
        ? time < middle && time <= kept.start + SAME_TIME
        : time > middle && time >= kept.end - SAME_TIME;
    // The file's own beginning or end is as good as a cut, so an edge that is nearer to that stays.
    const reach = Math.min(REACH_SECONDS, distance(side === 'start' ? 0 : duration));
    const snapped = cuts
      .filter((cut) => distance(cut) <= reach)
      .sort((a, b) => distance(a) - distance(b))
      // A word that runs across the cut is left out, so that no frames of the other shot come in.
      .map((cut) => wordAt(cut)?.[side === 'start' ? 'end' : 'start'] ?? cut)
      .find(leavesEnough);
    return snapped ?? wordAt(edge)?.[side] ?? edge;
  };
  return { start: Math.max(0, place('start')), end: Math.min(duration, place('end')) };
}

async function cutsNear(footage: Footage, range: Range, signal: AbortSignal): Promise<number[]> {
  const { duration, video } = footage.media;
  const margin = REACH_SECONDS + CONTEXT_SECONDS;
  const windows = [range.start, range.end]
    .filter((edge) => edge > 0 && edge < duration)
    .map((edge) => ({ start: edge - margin, end: edge + margin }));
  const cutsIn = async (window: Range) => {
    const frames = await readSmallFrames(footage, window, signal);
    // The frames up to the window's first are far apart, so plain movement between them looks like a cut.
    return findCuts(frames, video!.rate.den / video!.rate.num).filter(
      (cut) => cut >= window.start + CONTEXT_SECONDS,
    );
  };
  return (await Promise.all(mergeRanges(windows, 1).map(cutsIn))).flat();
}

function wordsOf(library: Library, asset: Asset): Range[] {
  return library.evidence.of(asset.id, 'speech').flatMap(({ words = [] }) => words);
}

/** The range as an editor would mark it. A file that is offline or has no picture has only its words to go by. */
export async function refineEdges(
  library: Library,
  { assetId, start, end, matched }: Range & { assetId: number; matched?: readonly Range[] },
  signal: AbortSignal,
): Promise<Range> {
  const asset = library.assets.get(assetId);
  if (!asset) throw new RushesError('not-found', 'That file is no longer in the library.');
  const { media } = asset;
  const { path, online } = locate(asset);
  if (start >= media.duration)
    throw new RushesError(
      'invalid-input',
      `${path} ends at ${media.duration.toFixed(2)} s, before the range starts.`,
    );
  const range = { start, end: Math.min(end, media.duration) };
  const cuts =
    online && media.video && !media.video.still ? await cutsNear({ path, media }, range, signal) : [];
  return placeEdges(range, { duration: media.duration, cuts, words: wordsOf(library, asset), matched });
}
