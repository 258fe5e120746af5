import { addTo, cosine } from '../../native-models/vectors.ts';
import type { Evidence } from '../base/evidence.ts';
import type { Library } from '../library/library.ts';
import type { Range } from '../time/ranges.ts';
import type { RoleReader } from './speech-roles.ts';
import { Utterance } from './utterance.ts';

export interface SaidLine extends Utterance, Range {}

/** What is on screen, from one change to the next. */
export interface Sight {
  lines: string[];
  /** The lines that were not there before. */
  appeared: string[];
  look?: Float32Array;
}

export interface Scene extends Sight, Range {}

/** A recording as the guide reads it, whether it is a tutorial or the user's own work. */
export interface Recording {
  duration: number;
  lines: SaidLine[];
  scenes: Scene[];
}

/** The indexer times text and picture apart, so one change comes as several that are this close. */
const SAME_CHANGE_SECONDS = 0.6;
const SAME_LOOK = 0.96;

export function blend(vectors: Float32Array[]): Float32Array {
  const total = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) addTo(total, vector);
  return total;
}

/** The next sight, or undefined if nothing has changed since `last`. */
export function sightAfter(last: Sight | undefined, lines: string[], look?: Float32Array): Sight | undefined {
  const [before, now] = [new Set(last?.lines), new Set(lines)];
  const appeared = [...now.difference(before)];
  const looksSame = !look || (last?.look !== undefined && cosine(look, last.look) > SAME_LOOK);
  if (appeared.length === 0 && now.size === before.size && looksSame) return undefined;
  return { lines: [...now], appeared, look };
}

export function scenesOf(texts: Evidence[], looks: (Range & { look: Float32Array })[], duration: number) {
  const changes = [...texts.flatMap(({ start, end }) => [start, end]), ...looks.map(({ start }) => start)]
    .filter((time) => time < duration - 0.01)
    .sort((a, b) => a - b);
  const scenes: Scene[] = [];
  let showing: Evidence[] = [];
  for (let [n, text, look] = [0, 0, 0]; n < changes.length;) {
    const start = changes[n]!;
    while (changes[n]! < start + SAME_CHANGE_SECONDS) n++;
    const settled = changes[n - 1]!;
    while (text < texts.length && texts[text]!.start <= settled) showing.push(texts[text++]!);
    while (look + 1 < looks.length && looks[look + 1]!.start <= settled) look++;
    showing = showing.filter(({ end }) => end > settled);
    const last = scenes.at(-1);
    const lines = showing.map((line) => line.text!);
    const sight = sightAfter(last, lines, looks[look]?.look);
    if (!sight) continue;
    if (last) last.end = start;
    scenes.push({ ...sight, start, end: duration });
  }
  return scenes;
}

export function readRecording(library: Library, assetId: number, readRoles: RoleReader): Recording {
  const { duration } = library.assets.named(assetId).media;
  const meanings = new Map(
    library.evidence.vectorsOf(assetId, 'speech').map(({ id, vector }) => [id, vector]),
  );
  const lines = library.evidence
    .of(assetId, 'speech', { words: false, speakers: false })
    .filter(({ id, text }) => text && meanings.has(id))
    .map(({ id, text, start, end }) =>
      Object.assign(new Utterance(text!, meanings.get(id)!, readRoles), { start, end }),
    );
  const looks = library.evidence.looksOf(assetId).map(({ vector, ...range }) => ({ ...range, look: vector }));
  const scenes = scenesOf(library.evidence.of(assetId, 'text'), looks, duration);
  return { duration, lines, scenes };
}
