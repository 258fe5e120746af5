import type { Cue, Evidence, Word } from '../../base/evidence.ts';
import { clamp } from '../../base/numbers.ts';
import { secondsAt } from '../../time/frames.ts';
import { holdsTime, middleOf, type Range } from '../../time/ranges.ts';
import type { Edit, Reel, Timeline } from '../timeline.ts';
import { oneLine } from './plain-text.ts';

/** Two lines of the usual 42, and no longer on screen than broadcasters allow. */
const LINE_CHARACTERS = 42;
const CUE_SECONDS = 7;

/** A long line of speech as runs of words that each fit one cue. */
function inRuns(words: Word[]): Word[][] {
  const runs: Word[][] = [];
  let characters = 0;
  for (const word of words) {
    characters += word.text.length;
    const run = runs.at(-1);
    if (run && characters <= 2 * LINE_CHARACTERS && word.end - run[0]!.start <= CUE_SECONDS) {
      run.push(word);
    } else {
      runs.push([word]);
      characters = word.text.length;
    }
  }
  return runs;
}

/** Breaks a long cue at the space nearest its middle. */
function wrapped(text: string): string {
  if (text.length <= LINE_CHARACTERS) return text;
  const middle = text.length / 2;
  const [before, after] = [text.lastIndexOf(' ', middle), text.indexOf(' ', middle)];
  const at = after < 0 || (before > 0 && middle - before <= after - middle) ? before : after;
  return at < 0 ? text : `${text.slice(0, at)}\n${text.slice(at + 1)}`;
}

function cuesOfEdit(edit: Edit, lines: Evidence[], startsAt: number): Cue[] {
  const [from, to] = [secondsAt(edit.in, edit.reel.rate), secondsAt(edit.out, edit.reel.rate)];
  const inSequence = (time: number) => startsAt + clamp(time, from, to) - from;
  const mostlyHeard = (word: Range) => holdsTime({ start: from, end: to }, middleOf(word));
  return lines
    .filter((line) => line.end > from && line.start < to)
    .flatMap((line) =>
      inRuns((line.words ?? [{ ...line, text: line.text ?? '' }]).filter(mostlyHeard)).map((run) => ({
        start: inSequence(run[0]!.start),
        end: inSequence(run.at(-1)!.end),
        text: wrapped(
          oneLine(run.map((word) => word.text).join(''))
            .replace(/\s+/g, ' ')
            .trim(),
        ),
        speaker: line.speaker,
      })),
    )
    .filter((cue) => cue.text !== '');
}

/** What is said in the clips, timed from the sequence's first frame. */
export const cuesOf = ({ edits, sequence }: Timeline, speech: Map<Reel, Evidence[]>): Cue[] =>
  edits
    .flatMap((edit) => cuesOfEdit(edit, speech.get(edit.reel)!, secondsAt(edit.position, sequence.rate)))
    .sort((a, b) => a.start - b.start);

function timesOf({ start, end }: Cue, decimalMark: string): string {
  const stamp = (milliseconds: number) =>
    String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0') +
    new Date(milliseconds).toISOString().slice(13, 23).replace('.', decimalMark);
  const first = Math.round(start * 1000);
  return `${stamp(first)} --> ${stamp(Math.max(first + 1, Math.round(end * 1000)))}`;
}

/** SRT has no escapes, so an arrow in the text is respelt lest it be read as a cue's times. */
export const writeSrt = (cues: Cue[]): string =>
  cues
    .map((cue, index) => `${index + 1}\n${timesOf(cue, ',')}\n${cue.text.replaceAll('-->', '→')}\n\n`)
    .join('');

const vttText = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export function writeVtt(cues: Cue[]): string {
  const blocks = cues.map((cue) => {
    const voice = cue.speaker ? `<v ${vttText(oneLine(cue.speaker))}>` : '';
    return `${timesOf(cue, '.')}\n${voice}${vttText(cue.text)}\n\n`;
  });
  return `WEBVTT\n\n${blocks.join('')}`;
}
