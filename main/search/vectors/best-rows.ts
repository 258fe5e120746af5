const BINS = 1024;

/** Nearly every row is passed over, and a loop this small is compiled to the quickest code. */
function nextReaching(scores: Float32Array, from: number, least: number): number {
  let row = from;
  while (row < scores.length && scores[row]! < least) row++;
  return row;
}

/** The `count` best rows that score from `floor` to 1, best first. One pass raises the bar as it finds them. */
export function bestRows(scores: Float32Array, count: number, floor: number): number[] {
  const binsPerUnit = (BINS - 1) / (1 - floor);
  const histogram = new Uint32Array(BINS + 1);
  const passed: number[] = [];
  let [least, lowestBin, kept] = [floor - 1e-6, 0, 0];
  for (let row = 0; (row = nextReaching(scores, row, least)) < scores.length; row++) {
    passed.push(row);
    histogram[Math.max(lowestBin, Math.min(BINS, ((scores[row]! - floor) * binsPerUnit) | 0))]!++;
    for (kept++; kept - histogram[lowestBin]! >= count;) {
      kept -= histogram[lowestBin++]!;
      least = floor + lowestBin / binsPerUnit - 1e-6;
    }
  }
  return passed
    .filter((row) => scores[row]! >= least)
    .sort((a, b) => scores[b]! - scores[a]!)
    .slice(0, count);
}
