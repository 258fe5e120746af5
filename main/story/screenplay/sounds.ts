import { STEP_SECONDS, unpackSteps } from '../../library/sound-passages.ts';
import type { Passage } from '../../library/sounds-and-lines.ts';
import type { SoundClass } from '../../search/sound/sound-classes.ts';
import { type SoundRange, soundRanges } from '../../search/sound/sound-ranges.ts';
import { groupNearby, lengthOf, overlapOf, type Range } from '../../time/ranges.ts';
import type { OtherEntry } from './entries.ts';

// The sound model's classes are in families, each of which is a run of indexes.
const isTalk = (index: number) => index <= 5;
const MUSIC = 132;
const isMusic = (index: number) => index >= MUSIC && index <= 276;
const isKindOfMusic = (index: number) => isMusic(index) && index > MUSIC + 1;
/** Silence, the kind of room, and faults of the recording. */
const isAmbience = (index: number) => index >= 494;

/** Nobody asked for these sounds, so they need more proof than a search does. */
const SURE = 0.85;
const LEAST_PEAK = 0.25;
/** Music is judged in bars of this length, and a change must last for two. */
const BAR_SECONDS = 6;
const SHORTEST_MUSIC_SECONDS = 3;
/** The mean probability at which music is called by its instrument, genre or mood. */
const NAMED_MUSIC = 0.08;

/** Each class's probability, wherever it was heard. */
function* hearingsIn({ start, vector }: Passage) {
  const { count, firsts, classes, probabilities } = unpackSteps(vector);
  for (let step = 0; step < count; step++) {
    for (let entry = firsts[step]!; entry < firsts[step + 1]!; entry++)
      yield { time: start + step * STEP_SECONDS, index: classes[entry]!, probability: probabilities[entry]! };
  }
}

function passagesByClass(passages: Passage[]): Map<number, Set<Passage>> {
  const heardIn = new Map<number, Set<Passage>>();
  for (const passage of passages) {
    for (const { index, probability } of hearingsIn(passage))
      if (probability >= LEAST_PEAK) heardIn.set(index, (heardIn.get(index) ?? new Set()).add(passage));
  }
  return heardIn;
}

/** One bark is heard as an animal, a dog and a bark. The surest of the narrow names is kept. */
function withoutEchoes(sounds: SoundRange[]): SoundRange[] {
  const rank = ({ chance, soundClass }: SoundRange) => chance - Number(soundClass.isBroad);
  // By the minute, so that an engine that runs for hours does not have every sound compared with every other.
  const minutesOf = ({ start, end }: Range) =>
    Array.from(
      { length: Math.floor(end / 60) - Math.floor(start / 60) + 1 },
      (_, n) => Math.floor(start / 60) + n,
    );
  const keptIn: SoundRange[][] = [];
  return groupNearby(sounds, 0)
    .flatMap((together) => together.sort((a, b) => rank(b) - rank(a)))
    .filter((sound) => {
      const isEcho = (other: Range) =>
        overlapOf(sound, other) > 0.5 * Math.min(lengthOf(sound), lengthOf(other));
      const neighbours = minutesOf(sound).map((minute) => (keptIn[minute] ??= []));
      if (neighbours.some((kept) => kept.some(isEcho))) return false;
      for (const kept of neighbours) kept.push(sound);
      return true;
    });
}

/** A stretch of music, parted where its kind changes. */
function piecesOf(music: Range, passages: Passage[], classes: SoundClass[]): OtherEntry[] {
  const count = Math.max(1, Math.round(lengthOf(music) / BAR_SECONDS));
  const seconds = lengthOf(music) / count;
  const bars = Array.from({ length: count }, () => new Map<number, number>());
  for (const passage of passages.filter((passage) => overlapOf(passage, music) > 0)) {
    for (const { time, index, probability } of hearingsIn(passage)) {
      const bar = isKindOfMusic(index) ? bars[Math.floor((time - music.start) / seconds)] : undefined;
      bar?.set(index, (bar.get(index) ?? 0) + (probability * STEP_SECONDS) / seconds);
    }
  }
  const kinds = bars.map(
    (bar) => [...bar].sort((a, b) => b[1] - a[1]).find(([, mean]) => mean >= NAMED_MUSIC)?.[0],
  );
  const pieces: (Range & { kind?: number })[] = [{ ...music }];
  for (const [n, kind] of kinds.entries()) {
    const piece = pieces.at(-1)!;
    piece.kind ??= kind;
    const hasGone = (bar?: Map<number, number>) => bar && (bar.get(piece.kind!) ?? 0) < NAMED_MUSIC / 2;
    if (kind === undefined || !hasGone(bars[n]) || !hasGone(bars[n + 1])) continue;
    piece.end = music.start + n * seconds;
    pieces.push({ start: piece.end, end: music.end, kind });
  }
  return pieces.map(({ kind = MUSIC, ...range }) => ({
    kind: 'music',
    ...range,
    text: classes[kind]!.name.toLowerCase(),
  }));
}

/** The sounds that stand out in one file's passages, and its music. */
export function soundEntries(passages: Passage[], classes: SoundClass[]): OtherEntry[] {
  const heardIn = passagesByClass(passages);
  const rangesOf = (index: number) =>
    soundRanges([...(heardIn.get(index) ?? [])], [classes[index]!]).filter(({ chance }) => chance >= SURE);
  const sounds = [...heardIn.keys()]
    .filter((index) => !isTalk(index) && !isAmbience(index) && !isMusic(index))
    .flatMap(rangesOf);
  return [
    ...rangesOf(MUSIC)
      .filter((music) => lengthOf(music) >= SHORTEST_MUSIC_SECONDS)
      .flatMap(({ start, end }) => piecesOf({ start, end }, passages, classes)),
    ...withoutEchoes(sounds).map(({ start, end, soundClass }): OtherEntry => ({
      kind: 'sound',
      start,
      end,
      text: soundClass.name.toLowerCase(),
    })),
  ];
}
