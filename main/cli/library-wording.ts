import type { ResultOf } from '../api/commands.ts';
import { displaySize } from '../base/media-info.ts';
import type { LibraryStatus, Problem } from '../library/status.ts';
import { describeTimeLeft, formatClock } from '../time/clock.ts';
import { counted, printable, table } from './format.ts';

export const EMPTY_LIBRARY = 'The library is empty. Add footage with: rushes add FOLDER';

export const describeProblem = ({ path, channel, reason }: Problem) =>
  printable(`${path}${channel ? ` (${channel})` : ''}: ${reason}`);

export const describePlace = (online: boolean, drive?: string) =>
  online ? 'online' : drive ? `offline, on ${drive}` : 'offline';

export function describeStatus({
  assets,
  seconds,
  paused,
  gentle,
  sources,
  channels,
  problems,
}: LibraryStatus): string {
  if (sources.length === 0) return EMPTY_LIBRARY;
  return [
    `${counted(assets, 'file')}, ${formatClock(seconds)}.${paused ? ' Indexing is paused.' : ''}${gentle ? ' Gentle mode is on.' : ''}`,
    table(
      ['Source', 'Files', 'Length', 'State'],
      sources.map((source) => [
        source.path,
        source.files,
        formatClock(source.seconds),
        describePlace(source.online, source.drive),
      ]),
    ),
    table(
      ['Channel', 'Indexed', ''],
      channels.map(({ channel, done, total, secondsLeft, lacking }) => [
        channel,
        total > 0 ? `${Math.floor(100 * (done / total))}% of ${formatClock(total)}` : 'nothing',
        lacking ?? (secondsLeft ? describeTimeLeft(secondsLeft) : ''),
      ]),
    ),
    problems.map(describeProblem).join('\n'),
  ]
    .join('\n\n')
    .trimEnd();
}

export const describeAssets = ({ assets }: ResultOf<'browse'>) =>
  assets.length === 0
    ? 'No footage is there. See: rushes status'
    : table(
        ['File', 'Length', 'Picture', 'Channels', 'Shot', 'Camera', 'State'],
        assets.map(({ file, online, drive, media: { duration, video, audio, shoot } }) => [
          file,
          video?.still ? 'still' : formatClock(duration),
          video ? `${Object.values(displaySize(video)).join('×')} ${video.codec}` : '',
          audio.map(({ channels }) => channels).join('+'),
          shoot?.date?.slice(0, 10) ?? '',
          shoot?.camera ?? '',
          describePlace(online, drive),
        ]),
      );

const NO_LINES: Record<ResultOf<'transcript'>['state'], string> = {
  done: 'Nothing is said in this file.',
  none: 'This file has no transcript: it has no sound, or its speech has not been indexed.',
  indexing: 'This file has not been transcribed yet. To finish indexing: rushes add',
  failed: 'This file could not be transcribed. See why with: rushes status',
};

export function describeTranscript({ lines, state }: ResultOf<'transcript'>): string {
  if (lines.length === 0) return NO_LINES[state];
  return table(
    ['Line', 'Time', 'Words'],
    lines.map(({ start, speaker, text }, n) => [
      n + 1,
      formatClock(start),
      speaker ? `${speaker}: ${text}` : text!,
    ]),
  );
}
