import { recall, remember } from '../../native-models/measurements.ts';
import { attempt } from '../base/errors.ts';
import type { Footage } from '../base/media-info.ts';
import { mean } from '../base/numbers.ts';
import { readSettings } from '../base/settings.ts';
import { decodeFrames, type Frame } from './decode.ts';
import { partOf, type Section } from './sections.ts';
import { findTool } from './tools.ts';

/** ffmpeg stops at the first frame that fails, so that software can take over from there. */
export const IN_HARDWARE = ['-xerror', '-hwaccel', 'auto'];

/** Below this, opening a device takes longer than it saves. */
const LEAST = { pixels: 1280 * 720, frames: 16 };
const TRIAL_FRAMES = 6;
const TRIAL_SIZE = { width: 64, height: 64 };
/** Where there is no device, ffmpeg decodes in software both times, so chance must not decide. */
const LEAST_SPEED_UP = 1.4;
/** In levels out of 255. Decoders round differently. */
const MOST_DIFFERENCE = 2;

const isSame = (a: Frame, b: Frame) =>
  a.time === b.time && mean(a.pixels.map((level, n) => Math.abs(level - b.pixels[n]!))) <= MOST_DIFFERENCE;

async function provesFaster(footage: Footage, trial: Section, signal: AbortSignal): Promise<boolean> {
  const timed = async (options: string[]) => {
    const began = performance.now();
    const frames = await Array.fromAsync(decodeFrames(footage, trial, { size: TRIAL_SIZE, signal }, options));
    return { frames, time: performance.now() - began };
  };
  // Hardware goes first, and so is the one to wait for the drive.
  const hardware = await attempt(() => timed(IN_HARDWARE));
  const isBeaten = async () => {
    const { frames, time } = await timed([]);
    return (
      hardware.ok &&
      time >= LEAST_SPEED_UP * hardware.value.time &&
      frames.length === hardware.value.frames.length &&
      frames.every((frame, n) => isSame(frame, hardware.value.frames[n]!))
    );
  };
  // Other work may have held up one run.
  return (await isBeaten()) && isBeaten();
}

const trials = new Map<string, Promise<boolean>>();

/** Whether hardware gives the same frames sooner. It is tried once on each computer for each kind of footage. */
export async function decodesInHardware(
  footage: Footage,
  section: Section,
  signal: AbortSignal,
): Promise<boolean> {
  const { codec, pixelFormat, width, height, fieldOrder } = footage.media.video!;
  const { decode, times } = section.plan;
  if (width * height < LEAST.pixels || times.length < LEAST.frames || readSettings().device === 'cpu')
    return false;
  const kind = [findTool('ffmpeg'), codec, pixelFormat, width, height, fieldOrder, decode].join(' ');
  const verdicts = () => recall<Record<string, boolean>>('decoders') ?? {};
  if (!(kind in verdicts()) && !trials.has(kind)) {
    const trial = provesFaster(footage, partOf(section, 0, TRIAL_FRAMES), signal)
      .then((verdict) => remember('decoders', { ...verdicts(), [kind]: verdict })[kind]!)
      // The footage or the job failed, which its own reader will hear of.
      .catch(() => false)
      .finally(() => trials.delete(kind));
    trials.set(kind, trial);
  }
  return trials.get(kind) ?? verdicts()[kind]!;
}
