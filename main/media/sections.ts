import { LRUCache } from 'lru-cache';
import type { Footage, MediaInfo } from '../base/media-info.ts';
import { lengthOf, type Range } from '../time/ranges.ts';
import { type FramePlan, mayBeCodedAsFields, planFrames, planIntraFrames } from './frame-plan.ts';
import { hasFullIndex, listPackets, type Packet } from './packets.ts';

/** A stretch of footage and how to decode it. */
export interface Section extends Range {
  plan: FramePlan;
  /** Empty where they were not needed for the plan. */
  packets: Packet[];
}

/** Long enough that starting ffmpeg costs little, short enough that an interruption does. */
const SECTION_SECONDS = 240;
const INTRA_CODECS = /^(prores|dnxhd|dvvideo|mjpeg|cfhd|jpeg2000|v210|rawvideo|hap|hq_hqa|hqx|aic)$/;
/** A part is worth its own ffmpeg from this length. */
const LEAST_PART_SECONDS = 8;
/** A part's decoder starts at the keyframe before it, which may be this share of the part away. */
const MOST_RUN_IN = 0.25;
/** ffmpeg seeks to a little before the time that it is given. */
const SEEK_LEAD_SECONDS = 0.15;

/** Three stages read a clip's picture, and starting ffprobe takes as long as reading a few of its seconds. */
const clipPackets = new LRUCache<MediaInfo, Packet[]>({
  maxSize: 300_000,
  sizeCalculation: ({ length }) => length + 1,
});

async function fromOwnIndex(footage: Footage): Promise<Packet[] | undefined> {
  if (!hasFullIndex(footage.media) || footage.media.cutShort) return undefined;
  return (await import('./packet-index.ts')).indexedPackets(footage);
}

async function packetsOf(footage: Footage, range: Range, signal: AbortSignal): Promise<Packet[]> {
  const { media } = footage;
  if (lengthOf(range) < media.duration) return listPackets(footage, range, signal);
  const packets =
    clipPackets.get(media) ?? (await fromOwnIndex(footage)) ?? (await listPackets(footage, range, signal));
  // A listing stops short, without a word, if the drive goes.
  if (packets.length > 0 && packets.at(-1)!.time > media.duration - 1) clipPackets.set(media, packets);
  return packets;
}

/** The footage from `from` on, in sections whose edges do not depend on where a run began. */
export async function* sectionsOf(
  footage: Footage,
  from: number,
  signal: AbortSignal,
): AsyncGenerator<Section> {
  const { duration, video } = footage.media;
  const plan = async (start: number): Promise<Section> => {
    const end = start + 1.25 * SECTION_SECONDS < duration ? start + SECTION_SECONDS : duration;
    const range = { start, end };
    if (video!.still) return { ...range, plan: { decode: 'all-frames', times: [0] }, packets: [] };
    if (INTRA_CODECS.test(video!.codec)) return { ...range, plan: planIntraFrames(range), packets: [] };
    const packets = await packetsOf(footage, range, signal);
    const chosen = planFrames(packets, range);
    if (chosen.decode === 'keyframes' && mayBeCodedAsFields(video!)) chosen.decode = 'chosen-packets';
    return { ...range, plan: chosen, packets };
  };
  for (let next = from < duration ? plan(from) : undefined; next;) {
    const section: Section = await next;
    next = section.end < duration ? plan(section.end) : undefined;
    // It is planned while this one is decoded. If it fails, that is heard in its turn.
    next?.catch(() => {});
    yield section;
  }
}

/** The section from its planned time number `first` up to number `end`. Such parts together give just its frames. */
export function partOf(section: Section, first: number, end = section.plan.times.length): Section {
  const { times, decode } = section.plan;
  const range = { start: first > 0 ? times[first]! : section.start, end: times[end] ?? section.end };
  return { ...section, ...range, plan: { decode, times: times.slice(first, end) } };
}

/** Up to `most` parts of like length, for decoders to work on side by side. */
export function splitSection(section: Section, most: number): Section[] {
  const { times, decode } = section.plan;
  const count =
    decode === 'chosen-packets' ? 1 : Math.min(most, Math.floor(lengthOf(section) / LEAST_PART_SECONDS));
  const keyframes = section.packets.filter(({ key }) => key);
  const runInTo = (cut: number) =>
    times[cut]! -
    (keyframes.findLast(({ time }) => time <= times[cut]! - SEEK_LEAD_SECONDS)?.time ?? -Infinity);
  const cuts = Array.from({ length: count - 1 }, (_, n) => Math.round(((n + 1) * times.length) / count))
    .map((cut) => (runInTo(cut + 1) < runInTo(cut) - 1 ? cut + 1 : cut))
    .filter((cut) => runInTo(cut) <= (MOST_RUN_IN * lengthOf(section)) / count);
  return [0, ...cuts].map((first, n) => partOf(section, first, cuts[n]));
}

/** For frames that are too large to hold while other decoders have their turn. Given only its keyframes, one decoder's threads need not wait on each other. */
export function forOneDecoder(section: Section): Section {
  const { decode, times } = section.plan;
  const isWorthFeeding = decode === 'keyframes' && lengthOf(section) >= LEAST_PART_SECONDS;
  return isWorthFeeding ? { ...section, plan: { decode: 'chosen-packets', times } } : section;
}
