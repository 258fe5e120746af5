import type { MediaInfo } from '../../base/media-info.ts';
import { spreadsheet } from '../../cuts/formats/csv.ts';
import { oneLine } from '../../cuts/formats/plain-text.ts';
import { sourceTimecode } from '../../time/timecode.ts';
import type { Entry, ScreenplayFormat } from './entries.ts';
import { headingOf, lineOf } from './wording.ts';

interface Script {
  title: string;
  media: MediaInfo;
  entries: Entry[];
}

function writeText({ media, entries }: Script): string {
  const lines = entries.map(
    (entry, n) =>
      `${entry.kind === 'shot' && n > 0 ? '\n' : ''}${sourceTimecode(media, entry.start)}  ${oneLine(lineOf(entry))}\n`,
  );
  return lines.join('');
}

/** Without emphasis, notes or comments that the words would open by chance. */
const plainFountain = (text: string) =>
  oneLine(text)
    .replace(/[\\*_]/g, '\\$&')
    .replace(/\[(?=\[)/g, '[ ');

/** Each element is forced with its mark, so that no words can be taken for another. Timecodes are notes. */
function writeFountain({ title, media, entries }: Script): string {
  const blocks = entries.map((entry) => {
    const time = `[[${sourceTimecode(media, entry.start)}]]`;
    if (entry.kind === 'shot')
      return `.${headingOf(entry)}\n\n!${plainFountain(entry.action ?? entry.text)} ${time}`;
    if (entry.kind !== 'dialogue') return `!${plainFountain(lineOf(entry).slice(1, -1))} ${time}`;
    // A caret after a name would make it dual dialogue.
    return `@${plainFountain(entry.speaker ?? 'Voice').replace(/\^+$/, '')}\n${plainFountain(entry.text)} ${time}`;
  });
  return `${[`Title: ${plainFountain(title)}`, ...blocks].join('\n\n')}\n`;
}

const writeCsv = ({ media, entries }: Script): string =>
  spreadsheet(
    entries.map((entry) => ({
      In: sourceTimecode(media, entry.start),
      Out: sourceTimecode(media, entry.end),
      Kind: entry.kind,
      Speaker: entry.kind === 'dialogue' ? entry.speaker : '',
      Size: entry.kind === 'shot' ? entry.size : '',
      Camera: entry.kind === 'shot' ? entry.move : '',
      Text: (entry.kind === 'shot' && entry.action) || entry.text,
      'Start seconds': entry.start.toFixed(3),
      'End seconds': entry.end.toFixed(3),
    })),
  );

export const WRITERS: Record<ScreenplayFormat, (script: Script) => string> = {
  txt: writeText,
  fountain: writeFountain,
  csv: writeCsv,
};
