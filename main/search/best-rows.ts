import type { ScoredTrack } from './vector-index.ts';

export interface Row extends ScoredTrack {
  row: number;
}

const BINS = 1024;

/** About the `count` best rows that score from `floor` to 1, best first. It takes two passes, and sorts only those. */
export function bestRows(scored: ScoredTrack[], count: number, floor: number): Row[] {
  const binsPerUnit = (BINS - 1) / (1 - floor);
  const histogram = new Uint32Array(BINS + 1);
  for (const { scores } of scored) {
    for (let row = 0; row < scores.length; row++) {
      if (scores[row]! >= floor) histogram[Math.min(BINS, ((scores[row]! - floor) * binsPerUnit) | 0)]!++;
    }
  }
  let bin = BINS;
  for (let above = histogram[bin]!; bin > 0 && above < count;) above += histogram[--bin]!;
  const least = floor + bin / binsPerUnit - 1e-6;
  const rows: Row[] = [];
  for (const { track, scores } of scored) {
    for (let row = 0; row < scores.length; row++)
      if (scores[row]! >= least) rows.push({ track, scores, row });
  }
  return rows.sort((a, b) => b.scores[b.row]! - a.scores[a.row]!).slice(0, count);
}
