import { captionBank } from '../../../native-models/caption-bank.ts';
import { cosinesWith } from '../../../native-models/dot-products.ts';
import { EVERYDAY_CAPTIONS } from '../../../native-models/everyday-captions.ts';
import type { Models } from '../../../native-models/models.ts';
import { addTo, dot, normalise } from '../../../native-models/vectors.ts';
import type { Evidence } from '../../base/evidence.ts';
import type { Job } from '../../base/job.ts';
import { sum } from '../../base/numbers.ts';
import { type CameraMove, LOST_TRACK } from '../../base/shots.ts';
import type { Library } from '../../library/library.ts';
import { nearnessAxis, sizeAt } from '../../search/shots/shot-size.ts';
import { lengthOf, overlapOf, type Range } from '../../time/ranges.ts';
import type { ShotEntry } from './entries.ts';

/** A frame's unit vector, or a shot's. */
export interface Look extends Range {
  vector: Float32Array;
}

/**
 * Frames are parted by a cut if they are less alike than this. How unlike they must be depends on whether the
 * camera was followed from one to the other, was lost there, or has not been looked at.
 */
const CUT_BELOW = { followed: 0.55, lost: 0.9, unknown: 0.76 };
/** The camera's time for a cut is this near to the picture's, and is the finer of the two. */
const CUT_SLACK_SECONDS = 0.75;
const SHORTEST_SHOT_SECONDS = 0.6;
/** A shot is said to move if it does for this share of its length. */
const MOVING_SHARE = 0.3;
/** A second caption is given if it fits nearly as well as the best. */
const NEARLY = 0.012;
const SAYS_NOTHING = /^(?:a photo|a video|something|a thing|a place|a scene|a scene from a film)$/;

/** Walks through `ranges`, which are in order of their start, for ranges that are asked about in order too. */
function walker<Item extends Range>(ranges: Item[]): (range: Range) => Item[] {
  let first = 0;
  return ({ start, end }) => {
    while (ranges[first] && ranges[first]!.end < start) first++;
    let last = first;
    while (ranges[last] && ranges[last]!.start <= end) last++;
    return ranges.slice(first, last).filter((range) => range.end >= start);
  };
}

/** Gathers a file's frames into shots. `camera` is the camera's evidence. */
export function shotsOf(frames: Look[], camera: Evidence[]): Look[] {
  const cameraNear = walker(camera);
  const likenessAt = (n: number) =>
    frames[n] && frames[n - 1] ? dot(frames[n].vector, frames[n - 1]!.vector) : 1;
  const shots: Look[] = [];
  for (const [n, frame] of frames.entries()) {
    const near = cameraNear({ start: frame.start - CUT_SLACK_SECONDS, end: frame.start + CUT_SLACK_SECONDS });
    const lost = near.find(({ text }) => text === LOST_TRACK);
    const isFollowed = near.some(({ start, end }) => start < frame.start && end > frame.start);
    // Where two changes are near to one loss, it belongs to the greater.
    const isRival = (other: number) =>
      likenessAt(other) < likenessAt(n) && Math.abs(frames[other]!.start - lost!.start) <= CUT_SLACK_SECONDS;
    const cut = lost && !isRival(n - 1) && !isRival(n + 1) ? lost.start : undefined;
    const limit = CUT_BELOW[cut !== undefined ? 'lost' : isFollowed ? 'followed' : 'unknown'];
    const start = cut !== undefined && cut < frame.end ? cut : frame.start;
    const shot = shots.at(-1);
    if (!shot || (likenessAt(n) < limit && start - shot.start >= SHORTEST_SHOT_SECONDS)) {
      if (shot) shot.end = start;
      shots.push({
        start: shot ? start : frame.start,
        end: frame.end,
        vector: new Float32Array(frame.vector.length),
      });
    }
    const current = shots.at(-1)!;
    const weight = Math.max(lengthOf(frame), 0.01);
    addTo(current.vector, frame.vector, weight);
    current.end = frame.end;
  }
  return shots.map((shot) => ({ ...shot, vector: normalise(shot.vector) }));
}

/** The movement that takes most of a shot, where any counts before stillness. */
function moveOf(shot: Range, camera: Evidence[]): CameraMove | undefined {
  const shares = [...Map.groupBy(camera, ({ text }) => text as CameraMove)].map(([move, rows]) => ({
    move,
    share: sum(rows.map((row) => overlapOf(row, shot))) / lengthOf(shot),
  }));
  const ranked = shares.filter(({ share }) => share >= MOVING_SHARE).sort((a, b) => b.share - a.share);
  return (ranked.find(({ move }) => move !== 'still') ?? ranked[0])?.move;
}

const TELLING_CAPTIONS = [...EVERYDAY_CAPTIONS.keys()].filter(
  (n) => !SAYS_NOTHING.test(EVERYDAY_CAPTIONS[n]!),
);

function captionOf(fits: Float32Array): string {
  const bestOf = (captions: number[]) => captions.reduce((a, b) => (fits[b]! > fits[a]! ? b : a));
  const best = bestOf(TELLING_CAPTIONS);
  const second = bestOf(TELLING_CAPTIONS.filter((n) => n !== best));
  return (fits[best]! - fits[second]! < NEARLY ? [best, second] : [best])
    .map((n) => EVERYDAY_CAPTIONS[n])
    .join('; ');
}

export async function shotEntries(
  library: Library,
  models: Models,
  assetId: number,
  job: Job,
): Promise<ShotEntry[]> {
  const frames = library.evidence.looksOf(assetId);
  if (frames.length === 0) return [];
  const camera = library.evidence.of(assetId, 'camera');
  const shots = shotsOf(frames, camera);
  const fits = await cosinesWith(await captionBank(models, job))(shots.map(({ vector }) => vector));
  const axis = await nearnessAxis(models, job);
  const [cameraNear, actionsNear] = [walker(camera), walker(library.shots.actions(assetId))];
  return shots.map(({ vector, ...shot }, n) => {
    // Its edges may have moved a little since it was described.
    const isOwn = (action: Range) =>
      overlapOf(action, shot) >= 0.7 * Math.max(lengthOf(action), lengthOf(shot));
    return {
      kind: 'shot',
      ...shot,
      text: captionOf(fits[n]!),
      size: sizeAt(dot(axis, vector)),
      move: lengthOf(shot) > 0 ? moveOf(shot, cameraNear(shot)) : undefined,
      action: actionsNear(shot).find(isOwn)?.text,
    };
  });
}
