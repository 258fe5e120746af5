import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { toFailure } from '../base/errors.ts';
import type { Footage, VideoStream } from '../base/media-info.ts';
import { decodeFrames, type Frame, type FrameRequest } from './decode.ts';
import { TIME_SLACK } from './frame-plan.ts';
import { decodesInHardware, IN_HARDWARE } from './hardware-decoding.ts';
import { partOf, type Section, splitSection } from './sections.ts';

/** A keyframe that is shown this long after its packet's time is another one. */
const LATEST_KEYFRAME_SECONDS = 0.25;
/** Each takes memory on the device, which has only a few decoders to share among them. */
const MOST_PARTS_IN_HARDWARE = 4;

/** Files that are read at once share the cores. */
const onSpareCore = pLimit(availableParallelism());

/**
 * The section's planned frames, in the cheapest way that gives them all. Where one way fails, the next goes on
 * from there: software after hardware, and reference frames after keyframes. Given keyframes alone, a decoder
 * may lose its count of an open group of pictures, and then drops or swaps them without a word.
 */
export async function* readFrames(
  footage: Footage,
  section: Section,
  request: FrameRequest,
  cores = availableParallelism(),
): AsyncGenerator<Frame> {
  // Given every core, ffmpeg chooses its own number of threads.
  const software = ['-threads', cores < availableParallelism() ? cores : 0];
  const isByKeyframes =
    section.packets.length > 0 && ['keyframes', 'chosen-packets'].includes(section.plan.decode);
  const shortCuts = [
    ...((await decodesInHardware(footage, section, request.signal)) ? [IN_HARDWARE] : []),
    ...(isByKeyframes ? [software] : []),
  ];
  const { times } = section.plan;
  let done = 0;
  for (const options of shortCuts) {
    try {
      for await (const frame of decodeFrames(footage, partOf(section, done), request, options)) {
        if (isByKeyframes && frame.time > times[done]! + LATEST_KEYFRAME_SECONDS) break;
        while (times[done]! - TIME_SLACK <= frame.time) done++;
        yield frame;
      }
    } catch (error) {
      const { code } = toFailure(error);
      if (code === 'cancelled' || (options === software && code !== 'unreadable-media')) throw error;
    }
    if (done === times.length) return;
  }
  const rest = partOf(section, done);
  if (isByKeyframes) rest.plan.decode = 'reference-frames';
  yield* decodeFrames(footage, rest, request, software);
}

/**
 * The same from several decoders at once, which share `most` cores. One decoder's threads wait on each other when most frames are
 * skipped. Later parts are held until their turn, so the frames should be small.
 */
export async function* readFramesInParts(
  footage: Footage,
  section: Section,
  request: FrameRequest,
  most: number,
): AsyncGenerator<Frame> {
  const isInHardware = await decodesInHardware(footage, section, request.signal);
  const [first, ...later] = splitSection(
    section,
    isInHardware ? Math.min(most, MOST_PARTS_IN_HARDWARE) : most,
  );
  const cores = Math.ceil(most / (later.length + 1));
  const left = new AbortController();
  const own = { ...request, signal: AbortSignal.any([request.signal, left.signal]) };
  const held = later.map((part) => onSpareCore(() => Array.fromAsync(readFrames(footage, part, own, cores))));
  // If one fails, that is heard in its turn.
  void Promise.allSettled(held);
  try {
    yield* readFrames(footage, first!, own, cores);
    for (const frames of held) yield* await frames;
  } finally {
    left.abort();
  }
}

/** Ends the version of a stage that reads frames. Footage that may have open groups was once read with gaps. */
export const frameRulesFor = ({ codec }: VideoStream): string => (/^(h264|hevc)$/.test(codec) ? '|2' : '');
