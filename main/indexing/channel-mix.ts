import { addTo, dot } from '../../native-models/vectors.ts';
import type { AudioChoice, Footage, MediaInfo } from '../base/media-info.ts';
import { readChannels } from '../media/audio.ts';
import { totalLength } from '../time/ranges.ts';
import type { LibraryFootage, StageContext } from './stage.ts';
import { findVoice, levelsOf } from './voiced-ranges.ts';

interface Channel {
  track: number;
  number: number;
  samples: Float32Array;
  levels: Float32Array;
  level: number;
}

const [EXCERPTS, EXCERPT_SECONDS] = [6, 10];
/** About -70 dB. */
const QUIETEST_LEVEL = 0.0003;
/** Channels that agree this well carry one sound. */
const ONE_SOUND = 0.8;
/** A channel has a speaker of its own if it has this share of the voice that the best one has. */
const LEAST_VOICE_SHARE = 0.15;
/** A channel with no voice in the excerpts may have some elsewhere. It stays in if it is this much quieter than those with. */
const HARMLESS_LEVEL = 0.25;

const correlation = (a: Channel, b: Channel) =>
  dot(a.samples, b.samples) / (a.samples.length * a.level * b.level || 1);

/** Timecode and line-up tone never pause. */
function isSteady({ levels, level }: Channel): boolean {
  const sorted = levels.toSorted();
  return level > QUIETEST_LEVEL && sorted[sorted.length >> 3]! > 0.9 * sorted.at(-1 - (sorted.length >> 3))!;
}

/** The channels that may hold the speech. Tracks in another language than the first are dubs. */
function allowedBy({ audio }: MediaInfo, choice?: AudioChoice): (track: number, number: number) => boolean {
  if (choice)
    return (track, number) => track + 1 === choice.track && number + 1 === (choice.channel ?? number + 1);
  const language = audio.find((stream) => stream.language)?.language;
  return (track) => (audio[track]!.language ?? language) === language;
}

async function withVoice(channels: Channel[], context: StageContext): Promise<Channel[]> {
  const audible = channels.filter(({ level }) => level > QUIETEST_LEVEL);
  if (audible.every((channel) => Math.abs(correlation(channel, audible[0]!)) > ONE_SOUND)) return channels;
  const seconds = await Promise.all(
    channels.map(async ({ samples, levels }) => totalLength(await findVoice(samples, levels, context))),
  );
  const voiced = channels.filter((_, n) => seconds[n]! >= LEAST_VOICE_SHARE * Math.max(...seconds));
  const quietest = Math.min(...voiced.map(({ level }) => level));
  return channels.filter((channel) => voiced.includes(channel) || channel.level < HARMLESS_LEVEL * quietest);
}

/**
 * A mix chosen by excerpts of every channel: without timecode, tone or what `sift` drops, and with any
 * channel that would cancel the others turned over.
 */
async function chooseMix(
  footage: Footage,
  choice: AudioChoice | undefined,
  sift: (channels: Channel[]) => Promise<Channel[]> | Channel[],
  signal: AbortSignal,
): Promise<number[][]> {
  const { audio, duration } = footage.media;
  const isAllowed = allowedBy(footage.media, choice);
  const mix = audio.map(({ channels }, track) =>
    Array.from({ length: channels }, (_, number) => Number(isAllowed(track, number))),
  );
  const places = mix.flatMap((gains, track) =>
    gains.flatMap((gain, number) => (gain ? [{ track, number }] : [])),
  );
  if (places.length === 1) return mix;

  const excerpts =
    duration <= EXCERPTS * EXCERPT_SECONDS
      ? [{ start: 0, end: duration }]
      : Array.from({ length: EXCERPTS }, (_, n) => {
          const start = ((n + 0.5) * duration) / EXCERPTS - EXCERPT_SECONDS / 2;
          return { start, end: start + EXCERPT_SECONDS };
        });
  const all = (await readChannels(footage, places, excerpts, signal)).map((samples, n) => ({
    ...places[n]!,
    samples,
    levels: levelsOf(samples),
    level: Math.sqrt(dot(samples, samples) / (samples.length || 1)),
  }));
  const lively = all.filter((channel) => !isSteady(channel));
  const kept = (await sift(lively.length > 0 ? lively : all)).sort((a, b) => b.level - a.level);

  const gain = 1 / Math.max(1, kept.filter(({ level }) => level > HARMLESS_LEVEL * kept[0]!.level).length);
  const sum = new Float32Array(kept[0]!.samples.length);
  for (const gains of mix) gains.fill(0);
  for (const { track, number, samples } of kept) {
    const sign = dot(sum, samples) < 0 ? -1 : 1;
    addTo(sum, samples, sign);
    mix[track]![number] = sign * gain;
  }
  return mix;
}

export const chooseSoundMix = (footage: Footage, signal: AbortSignal): Promise<number[][]> =>
  chooseMix(footage, undefined, (channels) => channels, signal);

/** It keeps to the user's choice of track, and leaves out loud channels that have no voice. */
export const chooseSpeechMix = (footage: LibraryFootage, context: StageContext): Promise<number[][]> =>
  chooseMix(footage, footage.audioChoice, (channels) => withVoice(channels, context), context.job.signal);
