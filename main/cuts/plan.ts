import { RushesError } from '../base/errors.ts';
import type { Evidence } from '../base/evidence.ts';
import { canBeRead, type Cut, type Source } from './cut.ts';
import { writeCsv } from './formats/csv.ts';
import { splitForEdl, writeEdl } from './formats/edl.ts';
import { writeFcpxml } from './formats/fcpxml.ts';
import { writeAvidMarkers, writeResolveMarkers } from './formats/markers.ts';
import { writeOtio } from './formats/otio.ts';
import { cuesOf, writeSrt, writeVtt } from './formats/subtitles.ts';
import { writeXmeml } from './formats/xmeml.ts';
import { EDITOR_FACTS, type ExportOptions, TIMELINE_FORMATS } from './targets.ts';
import { type Grid, layOut, type Timeline } from './timeline.ts';
import * as warn from './warnings.ts';

/** One text file of an export. Its text is made only when it is wanted, which a preview does not. */
interface Part {
  /** Added to the chosen name when an export takes several files. */
  suffix: string;
  text: () => string;
}

export interface Plan {
  timeline: Timeline;
  /** None for a render. */
  parts: Part[];
  warnings: string[];
}

/** A file's lines of speech, in time order. */
type SpeechOf = (source: Source) => Evidence[];

/** Markers, spreadsheets and subtitles are laid out as the editor's own sequence is, so that they line up with it. */
function gridFor({ editor, format }: ExportOptions): Grid {
  const followed =
    format === 'mp4' || TIMELINE_FORMATS.includes(format) ? format : EDITOR_FACTS[editor].opens[0];
  return followed === 'xmeml' ? 'sequence' : followed === 'fcpxml' ? 'within-source' : 'source';
}

function planFormat(
  cut: Cut,
  timeline: Timeline,
  options: ExportOptions,
  speechOf: SpeechOf,
): Omit<Plan, 'timeline'> {
  const { editor, format } = options;
  type Writer = (timeline: Timeline, options: ExportOptions) => string;
  const one = (write: Writer, ...warnings: string[][]) => ({
    parts: [{ suffix: '', text: () => write(timeline, options) }],
    warnings: warnings.flat(),
  });
  const perEdl = (write: Writer) =>
    splitForEdl(timeline).map((list) => ({ suffix: list.suffix, text: () => write(list.timeline, options) }));
  const linked = () => [...warn.linkWarnings(timeline, options), ...warn.pathWarnings(timeline)];
  const markersInSequence = editor === 'premiere' || editor === 'finalcut';

  switch (format === 'markers' && markersInSequence ? EDITOR_FACTS[editor].opens[0]! : format) {
    case 'xmeml':
      return one(writeXmeml, linked(), warn.fitWarnings(timeline), warn.xmemlWarnings(timeline, options));
    case 'fcpxml':
      return one(writeFcpxml, linked(), warn.fitWarnings(timeline));
    case 'otio':
      return one(writeOtio, linked(), warn.otioWarnings(cut, timeline));
    case 'edl': {
      const parts = perEdl(writeEdl);
      return {
        parts,
        warnings: [...warn.edlWarnings(timeline, parts.length), ...warn.linkWarnings(timeline, options)],
      };
    }
    case 'markers': {
      if (editor !== 'avid') return one(writeResolveMarkers, warn.resolveMarkerWarnings(timeline));
      return { parts: perEdl(writeAvidMarkers), warnings: warn.oneLineWarnings(timeline) };
    }
    case 'csv':
      return one(writeCsv);
    case 'srt':
    case 'vtt': {
      const speech = new Map(timeline.reels.map((reel) => [reel, speechOf(reel)]));
      const cues = cuesOf(timeline, speech);
      if (cues.length === 0) {
        throw new RushesError(
          'invalid-input',
          `The library has no speech for "${cut.name}". Add its footage first.`,
        );
      }
      const untranscribed = warn.aboutFiles(
        timeline,
        (reel) => reel.media.audio.length > 0 && speech.get(reel)!.length === 0,
        'the library has no speech for it, so it gets no subtitles.',
      );
      return one(() => (format === 'srt' ? writeSrt(cues) : writeVtt(cues)), untranscribed);
    }
    case 'mp4': {
      const offline = timeline.reels.find((reel) => !canBeRead(reel));
      if (offline)
        throw new RushesError(
          'not-found',
          `${offline.path} is offline or has been replaced, so it cannot be rendered.`,
        );
      return { parts: [], warnings: [...warn.fitWarnings(timeline), ...warn.renderWarnings(timeline)] };
    }
  }
}

/** Decides what an export will write and what it cannot carry, without writing anything. */
export function planExport(cut: Cut, options: ExportOptions, speechOf: SpeechOf): Plan {
  if (cut.clips.length === 0) throw new RushesError('invalid-input', `"${cut.name}" has no clips to export.`);
  const timeline = layOut(cut, options, gridFor(options));
  const { parts, warnings } = planFormat(cut, timeline, options, speechOf);
  return { timeline, parts, warnings: [...warn.footageWarnings(cut, timeline, options), ...warnings] };
}
