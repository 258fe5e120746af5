import type { Cut } from '../../main/cuts/cut.ts';
import { planExport } from '../../main/cuts/plan.ts';
import { type ExportOptions, targetOf } from '../../main/cuts/targets.ts';
import type { Evidence } from '../../main/base/evidence.ts';

/** What an export would write, with `speech` as every file's transcript. */
export function exportText(cut: Cut, options: Partial<ExportOptions>, speech: Evidence[] = []) {
  const { parts, warnings } = planExport(cut, { ...options, ...targetOf(options) }, () => speech);
  const texts = parts.map((part) => part.text());
  return {
    text: texts[0]!,
    texts,
    suffixes: parts.map((part) => part.suffix),
    warnings: warnings.join('\n'),
  };
}
