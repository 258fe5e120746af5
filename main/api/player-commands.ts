import pLimit from 'p-limit';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Footage } from '../base/media-info.ts';
import { locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { listeningSchema } from '../media/monitor-sound.ts';
import { readFilmstrip, readPeaks } from '../media/previews.ts';
import type { Range } from '../time/ranges.ts';
import { command } from './command.ts';
import { seconds } from './schemas.ts';

const THUMBNAIL_BOX = 320;
const FRAME_BOX = 1920;
const MAX_PREVIEW_SECONDS = 300;

const atTime = z.strictObject({ assetId: z.int(), time: seconds });
const overRange = z.strictObject({ assetId: z.int(), start: seconds, end: seconds });
const isPreviewable = ({ start, end }: Range) => end > start && end - start <= MAX_PREVIEW_SECONDS;
const RANGE_RULE = `expected an end after the start, and within ${MAX_PREVIEW_SECONDS} seconds of it`;

/** Previews are asked for by the dozen, and must leave the processor to playback. */
const inTurn = pLimit(2);

function footageOf(library: Library, assetId: number): Footage & { online: boolean } {
  const asset = library.assets.get(assetId);
  if (!asset) throw new RushesError('not-found', 'That file is no longer in the library.');
  return { ...locate(asset), media: asset.media };
}

function preview<Result>(
  library: Library,
  assetId: number,
  job: Job,
  read: (footage: Footage) => Promise<Result>,
) {
  return inTurn(() => {
    job.signal.throwIfAborted();
    const footage = footageOf(library, assetId);
    if (!footage.online) throw new RushesError('not-found', `${footage.path} is offline.`);
    return read(footage);
  });
}

function picture(library: Library, assetId: number, strip: Parameters<typeof readFilmstrip>[1], job: Job) {
  return preview<Uint8Array>(library, assetId, job, (footage) => {
    if (!footage.media.video) throw new RushesError('not-found', `${footage.path} has no picture.`);
    return readFilmstrip(footage, strip, job.signal);
  });
}

/** What the window's player and grid need. Pictures are JPEG bytes, which its media protocol passes on. */
export const playerCommands = {
  /** Where an asset is, and what it holds. The media protocol serves no file but one named by this. */
  footage: command({
    input: z.strictObject({ assetId: z.int() }),
    run: ({ assetId }, { library }) => footageOf(library, assetId),
  }),

  /** The thumbnail that indexing kept or, before it has got there, a decoded one. */
  thumbnail: command({
    input: atTime,
    run: async ({ assetId, time }, { library }, job): Promise<Uint8Array> =>
      library.evidence.thumbnail(assetId, time) ??
      picture(library, assetId, { start: time, end: time, count: 1, box: THUMBNAIL_BOX }, job),
  }),

  frame: command({
    input: atTime.extend({ box: z.int().min(16).max(FRAME_BOX).default(FRAME_BOX) }),
    run: ({ assetId, time, box }, { library }, job) =>
      picture(library, assetId, { start: time, end: time, count: 1, box }, job),
  }),

  filmstrip: command({
    input: overRange.extend({ count: z.int().min(1).max(48) }).refine(isPreviewable, RANGE_RULE),
    run: ({ assetId, ...strip }, { library }, job) =>
      picture(library, assetId, { ...strip, box: THUMBNAIL_BOX }, job),
  }),

  waveform: command({
    input: overRange
      .extend({ ...listeningSchema.shape, count: z.int().min(1).max(100_000) })
      .refine(isPreviewable, RANGE_RULE),
    run: ({ assetId, ...request }, { library }, job) =>
      preview(library, assetId, job, (footage) => readPeaks(footage, request, job.signal)),
  }),
};
