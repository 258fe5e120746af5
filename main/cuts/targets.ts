export const EDITORS = ['premiere', 'resolve', 'finalcut', 'avid', 'other'] as const;
export type Editor = (typeof EDITORS)[number];

export const FORMATS = ['xmeml', 'fcpxml', 'edl', 'otio', 'markers', 'csv', 'srt', 'vtt', 'mp4'] as const;
export type Format = (typeof FORMATS)[number];

/** Those that an editor opens as a sequence. */
export const TIMELINE_FORMATS: readonly Format[] = ['xmeml', 'fcpxml', 'edl', 'otio'];

interface EditorFacts {
  label: string;
  /** The timeline formats that it opens, best first. */
  opens: Format[];
  markersExtension: string;
  /** Where its own new sequences start. */
  startHour: number;
}

export const EDITOR_FACTS: Record<Editor, EditorFacts> = {
  premiere: { label: 'Premiere Pro', opens: ['xmeml', 'edl', 'otio'], markersExtension: 'xml', startHour: 0 },
  resolve: {
    label: 'DaVinci Resolve',
    opens: ['fcpxml', 'xmeml', 'edl', 'otio'],
    markersExtension: 'edl',
    startHour: 1,
  },
  finalcut: { label: 'Final Cut Pro', opens: ['fcpxml'], markersExtension: 'fcpxml', startHour: 0 },
  avid: { label: 'Avid Media Composer', opens: ['edl', 'otio'], markersExtension: 'txt', startHour: 1 },
  other: {
    label: 'Another editor',
    opens: ['edl', 'xmeml', 'fcpxml', 'otio'],
    markersExtension: 'edl',
    startHour: 1,
  },
};

export const FORMAT_LABELS: Record<Format, string> = {
  xmeml: 'Final Cut 7 XML',
  fcpxml: 'FCPXML',
  edl: 'CMX 3600 EDL',
  otio: 'OpenTimelineIO',
  markers: 'Markers',
  csv: 'CSV spreadsheet',
  srt: 'Transcript as SRT',
  vtt: 'Transcript as WebVTT',
  mp4: 'MP4 video',
};

export interface Target {
  editor: Editor;
  format: Format;
}

/** An editor alone means its best format, and a format alone means the editor that it is best for. */
export function targetOf({ editor, format }: Partial<Target>): Target {
  editor ??= EDITORS.find((each) => each !== 'avid' && EDITOR_FACTS[each].opens[0] === format);
  editor ??= format === 'otio' ? 'resolve' : 'other';
  return { editor, format: format ?? EDITOR_FACTS[editor].opens[0]! };
}

export function extensionOf({ editor, format }: Target): string {
  if (format === 'markers') return EDITOR_FACTS[editor].markersExtension;
  return format === 'xmeml' ? 'xml' : format;
}

export interface ExportOptions extends Target {
  /** Overrides how files' own timecode is read, for an editor that reads it differently. */
  sourceTimecode?: 'zero' | 'drop-frame';
  /** Turns rotated footage in the sequence, for a Premiere that ignores the file's own flag. */
  turnRotated?: boolean;
}
