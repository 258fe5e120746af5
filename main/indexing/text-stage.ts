import { Readable } from 'node:stream';
import { displaySize, type VideoStream } from '../base/media-info.ts';
import { release } from '../base/memory.ts';
import { TIME_SLACK } from '../media/frame-plan.ts';
import type { Frame } from '../media/decode.ts';
import { frameRulesFor, readFrames } from '../media/frames.ts';
import { forOneDecoder, type Section, sectionsOf } from '../media/sections.ts';
import type { Size } from '../media/picture-filters.ts';
import type { Range } from '../time/ranges.ts';
import { timeOfChange } from './change-times.ts';
import type { Stage } from './stage.ts';
import { asRead } from './text/layout.ts';
import { LineLog } from './text/line-log.ts';
import { type Line, presenceOf } from './text/line-tracking.ts';
import { type Pyramid, pyramidOf } from './text/pyramid.ts';
import { ScreenReader } from './text/screen-reader.ts';

/** Enough for the menus of a screen recording: larger screens draw their text larger. */
const LONGEST_SIDE = 1920;
/** So that the decoder goes on while the models read. */
const FRAMES_AHEAD = 8;

interface Sample {
  time: number;
  pyramid: () => Pyramid;
  release: () => void;
}

function readingSize(video: VideoStream): Size {
  const { width, height } = displaySize(video);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  return { width: Math.max(2, Math.round(width * scale)), height: Math.max(2, Math.round(height * scale)) };
}

/** Where the frames between the planned ones are decoded anyway, one is taken halfway, to time lines by. */
function withHalfway(section: Section): Section {
  const { decode, times } = section.plan;
  if (decode !== 'reference-frames' && decode !== 'all-frames') return section;
  const halfway = times.flatMap((time, n) => ((times[n + 1] ?? 0) - time > 0.9 ? [time, time + 0.5] : time));
  return { ...section, plan: { decode, times: halfway } };
}

/** For each planned frame: the planned one before it, if any, those between, and itself. */
async function* stepsOf(
  frames: AsyncIterable<Frame>,
  planned: number[],
  size: Size,
): AsyncGenerator<Sample[]> {
  const samples: Sample[] = [];
  let due = -Infinity;
  for await (const { time, pixels } of frames) {
    let pyramid: Pyramid | undefined;
    samples.push({
      time,
      pyramid: () => (pyramid ??= pyramidOf({ ...size, pixels })),
      release: () => release(pixels, ...(pyramid ?? []).map((level) => level.pixels)),
    });
    if (time + TIME_SLACK < due) continue;
    due = planned.find((next) => next > time + TIME_SLACK) ?? Infinity;
    yield samples;
    // Left to the collector, frames this large would take a fifth of the stage's time.
    for (const sample of samples.splice(0, samples.length - 1)) sample.release();
  }
}

/** When a line came or went, given that it is at one end of `samples` and not at the other. */
function timeOfEdge(section: Section, samples: Sample[], { look }: Line, edge: keyof Range): number {
  if (samples.length === 1) return section.start;
  const towardsLine = edge === 'start' ? samples : samples.toReversed();
  let first = samples.length - 1;
  if (first > 1) {
    const presence = towardsLine.map(({ pyramid }) => presenceOf(look, pyramid()));
    while (first > 1 && presence[first - 1]! > (presence[0]! + presence.at(-1)!) / 2) first--;
  }
  const times = [towardsLine[first - 1]!.time, towardsLine[first]!.time];
  return timeOfChange(section.packets, Math.min(...times), Math.max(...times));
}

export const textStage: Stage = {
  channel: 'text',
  task: 'Indexing text',
  versionFor: ({ media }) => media.video && `pp-ocrv6-small/1${frameRulesFor(media.video)}`,

  async *analyse(footage, from, { models, job }) {
    const detect = await models.open('text-detector', job);
    const recognise = await models.open('text-recogniser', job);
    const { signal } = job;
    const size = readingSize(footage.media.video!);
    for await (const section of sectionsOf(footage, from, signal)) {
      const [reader, log] = [new ScreenReader({ detect, recognise }), new LineLog()];
      const frames = Readable.from(
        readFrames(footage, forOneDecoder(withHalfway(section)), { size, grey: true, signal }, models.cores),
        {
          highWaterMark: FRAMES_AHEAD,
        },
      );
      for await (const samples of stepsOf(frames, section.plan.times, size)) {
        const lines = await reader.read(samples.at(-1)!.pyramid());
        log.record(asRead(lines), (line, edge) => timeOfEdge(section, samples, line, edge));
      }
      yield { reached: section.end, evidence: log.evidence(section.end) };
    }
  },
};
