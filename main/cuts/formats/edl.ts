import { RushesError } from '../../base/errors.ts';
import { formatRate, nominalRate } from '../../time/rates.ts';
import { canDropFrames, type Counting, framesInHours } from '../../time/timecode.ts';
import type { ExportOptions } from '../targets.ts';
import {
  assemble,
  channelCountOf,
  type Edit,
  labelOf,
  recordLabelOf,
  type Reel,
  type Timeline,
} from '../timeline.ts';
import { ascii, crlfLines, oneLine } from './plain-text.ts';

export const MAX_EVENTS = 999;
export const MAX_CHANNELS = 4;
const MAX_RATE = 60;
const MAX_TITLE = 70;
const START_HOUR = 1;

/** Avid's File_32 layout has room for a file's name as its reel. The classic layout names no reel. */
const LAYOUTS = { file32: { digits: 6, reelWidth: 32 }, classic: { digits: 3, reelWidth: 8 } };

/** As many edits as one list can number, and as fit before its record timecode reaches midnight. */
function inLists(edits: Edit[], counting: Counting): Edit[][] {
  const room = framesInHours(24 - START_HOUR, counting);
  const lists: Edit[][] = [];
  let length = 0;
  for (const edit of edits) {
    length += edit.out - edit.in;
    const list = lists.at(-1);
    if (list && list.length < MAX_EVENTS && length < room) {
      list.push(edit);
    } else {
      lists.push([edit]);
      length = edit.out - edit.in;
    }
  }
  return lists;
}

/** An EDL has one rate and 999 events, so a timeline may take several. `suffix` tells them apart. */
export function splitForEdl(timeline: Timeline): { suffix: string; timeline: Timeline }[] {
  const tooFast = timeline.reels.find((reel) => nominalRate(reel.rate) > MAX_RATE);
  if (tooFast) {
    throw new RushesError(
      'invalid-input',
      `An EDL cannot count the ${formatRate(tooFast.rate)} frames a second of ${tooFast.name}. Export OpenTimelineIO or XML, or leave that clip out.`,
    );
  }
  const byRate = Map.groupBy(timeline.edits, (edit) => formatRate(edit.reel.rate));
  return [...byRate].flatMap(([rateName, edits]) => {
    const { rate } = edits[0]!.reel;
    const dropFrame = canDropFrames(rate) && edits.some((edit) => edit.reel.start.dropFrame);
    const sequence = { ...timeline.sequence, rate, dropFrame };
    return inLists(edits, sequence).map((list, index, lists) => {
      const suffix =
        (byRate.size > 1 ? `-${rateName}fps` : '') + (lists.length > 1 ? `-part${index + 1}` : '');
      return {
        suffix,
        timeline: assemble(timeline.name, sequence, list, { grid: 'source', startHour: START_HOUR }),
      };
    });
  });
}

const stemOf = (reel: Reel) => reel.name.replace(/(?<=.)\.[^.]*$/, '');

/** Avid's spelling of each file's name, numbered where two would be the same. */
function tapeNames(reels: Reel[]): Map<Reel, string> {
  const { reelWidth } = LAYOUTS.file32;
  // These stand for no reel, black and colour bars.
  const taken = new Set(['AX', 'BL', 'BLACK', 'BARS']);
  return new Map(
    reels.map((reel) => {
      const plain = ascii(stemOf(reel))
        .toUpperCase()
        .replace(/[^\w-]/g, '_');
      let name = plain.slice(0, reelWidth);
      for (let n = reel.number; taken.has(name); n++)
        name = `${plain.slice(0, reelWidth - `_${n}`.length)}_${n}`;
      taken.add(name);
      return [reel, name];
    }),
  );
}

function channelsOf(reel: Reel): string {
  const names = reel.media.video ? ['V', 'B', 'AA/V'] : ['', 'A', 'AA'];
  return names[Math.min(2, channelCountOf(reel))]!;
}

const modeLine = (dropFrame: boolean) => `FCM: ${dropFrame ? '' : 'NON-'}DROP FRAME`;

export const edlHeader = (title: string, { dropFrame }: Counting): string[] => [
  `TITLE: ${ascii(title).slice(0, MAX_TITLE)}`,
  modeLine(dropFrame),
];

export function eventLine(
  number: number,
  reel: string,
  channels: string,
  times: string[],
  layout = LAYOUTS.classic,
): string {
  const event = String(number).padStart(layout.digits, '0');
  return `${event}  ${reel.padEnd(layout.reelWidth)} ${channels.padEnd(5)} C        ${times.join(' ')}`;
}

/** An out point past midnight counts on to hour 24: a reader takes one that wraps for a clip played backwards. */
export function sourceLabels({ reel, ...frames }: Edit): [string, string] {
  const [first, out] = [labelOf(reel, frames.in), labelOf(reel, frames.out)];
  return [first, out > first ? out : `${Number(out.slice(0, 2)) + 24}${out.slice(2)}`];
}

/** One of `splitForEdl`'s timelines as a CMX 3600 list. */
export function writeEdl(timeline: Timeline, { editor }: ExportOptions): string {
  const tapes = editor === 'avid' ? tapeNames(timeline.reels) : undefined;
  const lines = edlHeader(timeline.name, timeline.sequence);
  let { dropFrame } = timeline.sequence;
  for (const [index, edit] of timeline.edits.entries()) {
    const { reel, position } = edit;
    lines.push('');
    // The mode in force says how the source counts. The record side keeps the header's.
    if (reel.start.dropFrame !== dropFrame) lines.push(modeLine((dropFrame = reel.start.dropFrame)));
    const recordIn = recordLabelOf(timeline, position);
    const times = [...sourceLabels(edit), recordIn, recordLabelOf(timeline, position + edit.length)];
    lines.push(
      eventLine(index + 1, tapes?.get(reel) ?? 'AX', channelsOf(reel), times, tapes && LAYOUTS.file32),
    );
    const channels = channelCountOf(reel);
    if (channels > 2) lines.push(channels === 3 ? 'AUD  3' : 'AUD  3    4');
    lines.push(`* FROM CLIP NAME: ${oneLine(reel.name)}`);
    if (tapes) lines.push(`* SOURCE FILE: ${oneLine(stemOf(reel))}`);
    if (edit.note) lines.push(`* ${tapes ? `LOC: ${recordIn} BLUE   ` : 'COMMENT:'} ${oneLine(edit.note)}`);
  }
  return crlfLines(lines);
}
