import { displaySize, type VideoStream } from '../base/media-info.ts';
import { frameRulesFor, readFramesInParts } from '../media/frames.ts';
import { type Section, sectionsOf } from '../media/sections.ts';
import type { Size } from '../media/picture-filters.ts';
import { lengthOf } from '../time/ranges.ts';
import { CameraLog } from './camera/camera-log.ts';
import { type Levels, levelsOf, motionBetween } from './camera/motion.ts';
import { timeOfChange } from './change-times.ts';
import type { Stage } from './stage.ts';

const LONGER_SIDE = 144;
/** Where the frames between the planned ones are decoded anyway, this many a second are looked at. */
const FRAMES_A_SECOND = 4;
/** Their times are on ffmpeg's command line, whose length Windows limits. */
const PART_SECONDS = 120;

function watchingSize(video: VideoStream): Size {
  const { width, height } = displaySize(video);
  const side = (length: number) =>
    4 * Math.max(1, Math.round((length * LONGER_SIDE) / Math.max(width, height) / 4));
  return { width: side(width), height: side(height) };
}

function partsOf(section: Section): Section[] {
  const { decode } = section.plan;
  if (decode !== 'reference-frames' && decode !== 'all-frames') return [section];
  const count = Math.ceil(lengthOf(section) / PART_SECONDS);
  const seconds = lengthOf(section) / count;
  return Array.from({ length: count }, (_, part) => {
    const start = section.start + part * seconds;
    const times = Array.from(
      { length: Math.ceil(seconds * FRAMES_A_SECOND) },
      (_, n) => start + n / FRAMES_A_SECOND,
    );
    return { ...section, start, end: start + seconds, plan: { decode, times } };
  });
}

/** Follows the camera, with no model. A row's text is a move, or `LOST_TRACK`. */
export const cameraStage: Stage = {
  channel: 'camera',
  task: 'Following the camera',
  versionFor: ({ media }) =>
    media.video && !media.video.still ? `blocks/1${frameRulesFor(media.video)}` : undefined,

  async *analyse(footage, from, { models, job: { signal } }) {
    const size = watchingSize(footage.media.video!);
    for await (const section of sectionsOf(footage, from, signal)) {
      const log = new CameraLog(section.start);
      let last: { time: number; levels: Levels } | undefined;
      for (const part of partsOf(section)) {
        for await (const { time, pixels } of readFramesInParts(
          footage,
          part,
          { size, grey: true, signal },
          models.cores,
        )) {
          const levels = levelsOf({ ...size, pixels });
          if (last && time > last.time) {
            const motion = motionBetween(last.levels, levels);
            if (motion) log.follow({ start: last.time, end: time, ...motion });
            else log.lose(timeOfChange(section.packets, last.time, time));
          }
          last = { time, levels };
        }
      }
      yield { reached: section.end, evidence: log.evidence(section.end) };
    }
  },
};
