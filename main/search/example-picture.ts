import { PICTURE_SIDE } from '../../native-models/adapters/picture.ts';
import type { Models } from '../../native-models/models.ts';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { readFrames } from '../media/frames.ts';
import { probe } from '../media/probe.ts';

/** The vector of an image file, or of a video's frame at `time`. The file need not be in the library. */
export async function vectorOfFile(
  path: string,
  time: number,
  models: Models,
  job: Job,
): Promise<Float32Array> {
  const media = await probe(path, job.signal);
  if (!media.video) throw new RushesError('invalid-input', `${path} has no picture.`);
  const start = media.video.still ? 0 : time;
  const section = {
    start,
    end: media.duration,
    packets: [],
    plan: { decode: 'all-frames' as const, times: [start] },
  };
  const size = { width: PICTURE_SIDE, height: PICTURE_SIDE };
  if (start < media.duration) {
    for await (const { pixels } of readFrames(
      { path, media },
      { ...section, end: Math.min(section.end, start + 5) },
      { size, signal: job.signal },
    )) {
      return (await models.open('picture', job))(pixels);
    }
  }
  throw new RushesError(
    'invalid-input',
    `${path} has no frame at ${time} s: it is ${media.duration.toFixed(1)} s long.`,
  );
}
