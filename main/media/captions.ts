import { isDeepStrictEqual } from 'node:util';
import type { Cue } from '../base/evidence.ts';
import { sum } from '../base/numbers.ts';

/** A cue as its file has it: one or more lines, each perhaps with a speaker. */
export interface Caption {
  start: number;
  end: number;
  lines: { text: string; speaker?: string }[];
}

/** Drones write their instruments' readings as subtitles. */
const TELEMETRY =
  /\b(?:FrameCnt|SrtCnt|DiffTime) ?:|\b(?:GPS|HOME) ?\(|\[(?:iso|latitude) ?:|\bISO[: ] ?\d+,? (?:Shutter|EV)\b/i;
/** Rolling captions follow each other with no pause. */
const ROLLING_GAP_SECONDS = 0.1;
const MOST_ROLLING_LINES = 4;
const ROLLING_SHARE = 0.2;

/** The caption without what it carries over from the one before: whole lines, or the start of a line that grows. */
function withoutRepeats(caption: Caption, before: Caption | undefined): Caption {
  if (!before || caption.start - before.end > ROLLING_GAP_SECONDS) return caption;
  const { lines } = caption;
  for (let count = Math.min(before.lines.length, lines.length, MOST_ROLLING_LINES); count > 0; count--) {
    const carried = before.lines.slice(-count);
    if (!carried.every(({ text }, row) => `${lines[row]!.text} `.startsWith(`${text} `))) continue;
    const fresh = lines.map((line, row) => ({
      ...line,
      text: line.text.slice(carried[row]?.text.length).trim(),
    }));
    return { ...caption, lines: fresh.filter(({ text }) => text) };
  }
  return caption;
}

/** People repeat themselves too, so repeats are dropped only in a file that rolls, or where one caption is drawn twice. */
function unrolled(captions: Caption[]): Caption[] {
  const trimmed = captions.map((caption, n) => withoutRepeats(caption, captions[n - 1]));
  const rolled = trimmed.filter((caption, n) => caption !== captions[n] && caption.lines.length > 0);
  if (rolled.length >= ROLLING_SHARE * captions.length) return trimmed;
  return captions.filter(
    (caption, n) => trimmed[n]!.lines.length > 0 || !isDeepStrictEqual(caption, captions[n - 1]),
  );
}

/** One cue for each speaker's turn in the caption, with its time shared out by length. */
function turnsOf({ start, end, lines }: Caption): Cue[] {
  const turns: Caption['lines'] = [];
  for (const line of lines) {
    const last = turns.at(-1);
    if (last && last.speaker === line.speaker) last.text += ` ${line.text}`;
    else turns.push({ ...line });
  }
  const total = sum(turns.map(({ text }) => text.length));
  let passed = 0;
  const now = () => (passed === total ? end : start + ((end - start) * passed) / total);
  return turns.map((turn) => {
    const from = now();
    passed += turn.text.length;
    return { start: from, end: now(), ...turn };
  });
}

/** What is said in a file's captions, in time order. */
export function cuesOfCaptions(all: Caption[]): Cue[] {
  const captions = all
    .map((caption) => ({ ...caption, lines: caption.lines.filter((line) => line.text) }))
    .filter(({ start, end, lines: said }) => end >= start && said.length > 0)
    .toSorted((a, b) => a.start - b.start);
  const readings = captions.filter((caption) => caption.lines.some((line) => TELEMETRY.test(line.text)));
  if (readings.length > captions.length / 2) return [];
  return unrolled(captions).flatMap(turnsOf);
}
