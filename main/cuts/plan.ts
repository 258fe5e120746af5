import { RushesError } from '../base/errors.ts';
import type { Cut } from './cut.ts';
import { writeXmeml } from './formats/xmeml.ts';
import type { ExportOptions } from './targets.ts';
import { layOut } from './timeline.ts';

/** One file of an export, ready to be written. */
export interface Part {
  /** Added to the chosen name when an export takes several files. */
  suffix: string;
  text: () => string;
}

export function planExport(cut: Cut, options: ExportOptions): { parts: Part[]; warnings: string[] } {
  if (cut.clips.length === 0) throw new RushesError('invalid-input', `"${cut.name}" has no clips to export.`);
  if (options.format !== 'xmeml') throw new RushesError('invalid-input', `Cannot write ${options.format}.`);
  const timeline = layOut(cut, options, 'sequence');
  return { parts: [{ suffix: '', text: () => writeXmeml(timeline, options) }], warnings: [] };
}
