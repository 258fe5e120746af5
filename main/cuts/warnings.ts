import { secondsAt } from '../time/frames.ts';
import { formatRate } from '../time/rates.ts';
import { sameRatio } from '../time/rational.ts';
import type { Cut } from './cut.ts';
import { MAX_CHANNELS, MAX_EVENTS, sourceLabels } from './formats/edl.ts';
import { isNetworkPath } from './formats/file-url.ts';
import { oneLine } from './formats/plain-text.ts';
import { canWriteRate, pixelShapeOf } from './formats/xmeml-file.ts';
import { EDITOR_FACTS, type ExportOptions, FORMAT_LABELS, TIMELINE_FORMATS } from './targets.ts';
import { channelCountOf, type Edit, type Reel, type Timeline } from './timeline.ts';

// What an export cannot carry, in words for the user. Each function's result is empty if there is nothing to say.

const NAMED_AT_MOST = 5;

function about(names: string[], message: string): string[] {
  if (names.length === 0) return [];
  const more = names.length > NAMED_AT_MOST ? ` and ${names.length - NAMED_AT_MOST} more` : '';
  return [`${names.slice(0, NAMED_AT_MOST).join(', ')}${more}: ${message}`];
}

export const aboutFiles = (
  { reels }: Timeline,
  applies: (reel: Reel) => unknown,
  message: string,
): string[] => about([...new Set(reels.filter(applies).map((reel) => reel.name))], message);

function aboutClips({ edits }: Timeline, applies: (edit: Edit) => unknown, message: string): string[] {
  const numbers = edits.filter(applies).map((edit) => String(edit.number));
  return about(numbers, message).map((text) => `${numbers.length > 1 ? 'Clips' : 'Clip'} ${text}`);
}

const when = (applies: unknown, message: string) => (applies ? [message] : []);

/** Whatever the format. */
export function footageWarnings(cut: Cut, timeline: Timeline, { editor, format }: ExportOptions): string[] {
  const { label, opens } = EDITOR_FACTS[editor];
  const overruns = ({ number, reel }: Edit) =>
    !reel.media.video?.still && cut.clips[number - 1]!.end > reel.media.duration + secondsAt(1, reel.rate);
  return [
    ...when(
      TIMELINE_FORMATS.includes(format) && !opens.includes(format),
      `${label} does not open ${FORMAT_LABELS[format]}.`,
    ),
    ...aboutFiles(
      timeline,
      (reel) => reel.state === 'offline',
      'offline. The export names the last known place.',
    ),
    ...aboutFiles(
      timeline,
      (reel) => reel.state === 'changed',
      'changed since the clips were chosen, but of the same length and timecode. The export uses it as it is now.',
    ),
    ...aboutFiles(
      timeline,
      (reel) => reel.state === 'replaced',
      'other footage now lies at its path, and an editor may link that. Put the original back, or relink it.',
    ),
    ...aboutClips(timeline, overruns, 'shortened to end where the file ends.'),
  ];
}

/** For formats that play every clip at the sequence's rate. */
export const fitWarnings = (timeline: Timeline): string[] =>
  aboutClips(
    timeline,
    (edit) => !edit.exact,
    `an edge falls between two frames of the ${formatRate(timeline.sequence.rate)} fps sequence, and moves by less than one of them.`,
  );

/** For formats from which an editor opens the original files. */
export const linkWarnings = (timeline: Timeline, { editor }: ExportOptions): string[] => [
  ...aboutFiles(
    timeline,
    (reel) => reel.media.video?.variableRate,
    'variable frame rate. Cuts are placed by time at the nearest standard rate, and may shift in the editor.',
  ),
  ...aboutFiles(
    timeline,
    (reel) => editor === 'finalcut' && reel.media.timecode?.sonyOnly,
    'Final Cut does not read Sony’s timecode, so the export counts from zero as it does.',
  ),
];

export const pathWarnings = (timeline: Timeline): string[] =>
  aboutFiles(
    timeline,
    (reel) => isNetworkPath(reel.path),
    'on a network share. If the editor does not find it, relink it or map the share to a drive letter.',
  );

export const xmemlWarnings = (timeline: Timeline, { editor, turnRotated }: ExportOptions): string[] => [
  ...aboutFiles(
    timeline,
    (reel) => !canWriteRate(reel.rate),
    'this XML cannot state the frame rate, so times are given in the sequence’s frames.',
  ),
  ...aboutFiles(
    timeline,
    ({ media }) => media.video && !pixelShapeOf(media.video),
    'this XML has no name for the pixel shape. Check the pixel aspect in the editor.',
  ),
  ...aboutFiles(
    timeline,
    ({ media }) => editor !== 'resolve' && !turnRotated && media.video?.rotation,
    'rotated by a flag in the file. If the editor shows it unturned, export again with rotated footage turned.',
  ),
  ...aboutFiles(
    timeline,
    ({ media }) => editor === 'resolve' && media.audio.length > 1,
    'several sound tracks. From this XML, Resolve may map only the first.',
  ),
];

export const otioWarnings = (cut: Cut, timeline: Timeline): string[] => [
  ...when(cut.settings.size, 'OpenTimelineIO holds no frame size. Set it in the editor.'),
  ...aboutFiles(
    timeline,
    ({ media: { video } }) =>
      video && (video.rotation !== 0 || video.pixelAspect.num !== video.pixelAspect.den),
    'OpenTimelineIO holds no rotation or pixel aspect, so the editor must take them from the file.',
  ),
  ...aboutFiles(
    timeline,
    (reel) => !sameRatio(reel.rate, timeline.sequence.rate),
    'not at the sequence’s rate. The editor rounds each clip’s length to the sequence’s frames.',
  ),
];

export const oneLineWarnings = (timeline: Timeline): string[] =>
  aboutClips(
    timeline,
    ({ note, reel }) => oneLine(note + reel.name) !== note + reel.name,
    'line breaks and tabs in the note or name become spaces.',
  );

export const resolveMarkerWarnings = (timeline: Timeline): string[] => [
  ...oneLineWarnings(timeline),
  ...aboutClips(
    timeline,
    ({ note }) => (note || timeline.name).includes('|'),
    'a | in the marker’s text becomes /.',
  ),
];

export function edlWarnings(timeline: Timeline, listCount: number): string[] {
  const rates = [...new Set(timeline.reels.map((reel) => formatRate(reel.rate)))];
  const byName = Map.groupBy(timeline.reels, (reel) => reel.name.toLowerCase());
  return [
    `An EDL holds no paths, frame rate or frame size. Import the footage first, and open the list at ${rates.length > 1 ? 'the rate in its name' : `${rates[0]} fps`}.`,
    ...when(
      rates.length > 1,
      `An EDL has one frame rate, so the clips at ${rates.join(', ')} fps go into separate lists, each in order and without gaps.`,
    ),
    ...when(
      listCount > rates.length,
      `An EDL holds ${MAX_EVENTS} events and 23 hours, so the clips are divided among ${listCount} lists.`,
    ),
    ...aboutFiles(
      timeline,
      (reel) => byName.get(reel.name.toLowerCase())!.length > 1,
      'several files have this name. An EDL tells them apart only by timecode, so check which one is linked.',
    ),
    ...aboutFiles(
      timeline,
      (reel) => channelCountOf(reel) > MAX_CHANNELS,
      `an EDL carries only the first ${MAX_CHANNELS} sound channels.`,
    ),
    ...aboutFiles(
      timeline,
      (reel) => /[^ -~]/.test(reel.name),
      'the name is not plain ASCII. It is written as UTF-8, which an older editor may not match.',
    ),
    ...aboutClips(
      timeline,
      (edit) => sourceLabels(edit)[1] >= '24',
      'timecode crosses midnight, so the out point is written with hour 24. Check it in the editor.',
    ),
    ...oneLineWarnings(timeline),
  ];
}

export const renderWarnings = (timeline: Timeline): string[] =>
  aboutFiles(
    timeline,
    (reel) => reel.media.audio.length > 1 || channelCountOf(reel) > 2,
    'its sound is mixed down to stereo.',
  );
