import { pMapIterable } from 'p-map';
import { PICTURE_SIDE } from '../../native-models/adapters/picture.ts';
import { cosine, toBytes } from '../../native-models/vectors.ts';
import type { Evidence, Thumbnail } from '../base/evidence.ts';
import { RushesError } from '../base/errors.ts';
import type { Frame } from '../media/decode.ts';
import { frameRulesFor, readFramesInParts } from '../media/frames.ts';
import { type Section, sectionsOf } from '../media/sections.ts';
import { timeOfChange } from './change-times.ts';
import { looksUnchanged, type Sketch, sketchOf } from './sketches.ts';
import type { Stage } from './stage.ts';

const SIZE = { width: PICTURE_SIDE, height: PICTURE_SIDE };
/** A thumbnail is kept for each new sight, and at this interval while one sight goes on changing. */
const THUMBNAIL_SECONDS = 4;
const SAME_SIGHT = 0.85;

/** The frames that differ from the last one given, each with the time from which it stands. */
async function* changedFrames(frames: AsyncIterable<Frame>, section: Section) {
  let last: Sketch | undefined;
  let previous: Frame | undefined;
  for await (const frame of frames) {
    // A still screen gives the very same bytes.
    const isSame = previous && Buffer.compare(previous.pixels, frame.pixels) === 0;
    const sketch = isSame ? undefined : sketchOf(frame.pixels);
    if (sketch && !(last && looksUnchanged(last, sketch))) {
      yield {
        ...frame,
        start: previous ? timeOfChange(section.packets, previous.time, frame.time) : section.start,
      };
      last = sketch;
    }
    previous = frame;
  }
}

export const pictureStage: Stage = {
  channel: 'picture',
  task: 'Indexing picture',
  versionFor: ({ media }) => media.video && `siglip-base-patch16-224/1${frameRulesFor(media.video)}`,

  async *analyse(footage, from, { models, job }) {
    const embed = await models.open('picture', job);
    const { signal } = job;
    for await (const section of sectionsOf(footage, from, signal)) {
      const frames = changedFrames(
        readFramesInParts(footage, section, { size: SIZE, thumbnails: true, signal }, models.cores),
        section,
      );
      const seen = pMapIterable(frames, async (frame) => ({ ...frame, vector: await embed(frame.pixels) }), {
        concurrency: models.appetiteFor('picture'),
      });
      const evidence: Evidence[] = [];
      const thumbnails: (Thumbnail & { vector: Float32Array })[] = [];
      for await (const { start, vector, jpeg } of seen) {
        if (evidence.length > 0) evidence.at(-1)!.end = start;
        evidence.push({ start, end: section.end, vector: toBytes(vector) });
        const kept = thumbnails.at(-1);
        if (
          jpeg &&
          (!kept || start - kept.time >= THUMBNAIL_SECONDS || cosine(kept.vector, vector) < SAME_SIGHT)
        ) {
          thumbnails.push({ time: start, jpeg, vector });
        }
      }
      if (evidence.length === 0 && section.start === 0) {
        throw new RushesError('unreadable-media', 'No frame of its picture could be decoded.');
      }
      yield { reached: section.end, evidence, thumbnails };
    }
  },
};
