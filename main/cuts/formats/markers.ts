import { type Edit, recordLabelOf, type Timeline } from '../timeline.ts';
import { edlHeader, eventLine } from './edl.ts';
import { crlfLines, oneLine } from './plain-text.ts';

// Premiere and Final Cut take markers only within a sequence, so their own writers add them.

const textOf = (edit: Edit, { name }: Timeline) => oneLine(edit.note || name);

/** The EDL that Resolve reads as timeline markers: one as long as each clip. */
export function writeResolveMarkers(timeline: Timeline): string {
  // A bar starts a field.
  const field = (text: string) => text.replaceAll('|', '/');
  const events = timeline.edits.flatMap((edit, index) => {
    const frame = [recordLabelOf(timeline, edit.position), recordLabelOf(timeline, edit.position + 1)];
    return [
      '',
      eventLine(index + 1, '001', 'V', [...frame, ...frame]),
      // A line that began with a digit, as a file's name may, would be read as an event.
      `From ${field(oneLine(edit.reel.name))} |C:ResolveColorBlue |M:${field(textOf(edit, timeline))} |D:${edit.length}`,
    ];
  });
  return crlfLines([...edlHeader(timeline.name, timeline.sequence), ...events]);
}

/** The text that Avid's Markers window imports: one at the start of each clip. */
export function writeAvidMarkers(timeline: Timeline): string {
  return crlfLines(
    timeline.edits.map((edit) => {
      const track = edit.reel.media.video ? 'V1' : 'A1';
      return [
        'Rushes',
        recordLabelOf(timeline, edit.position),
        track,
        'blue',
        textOf(edit, timeline),
        1,
      ].join('\t');
    }),
  );
}
