const BINS = 1024;

/** The `count` best rows that score from `floor` to 1, best first. One pass raises the bar as it finds them. */
export function bestRows(scores: Float32Array, count: number, floor: number): number[] {
  const binsPerUnit = (BINS - 1) / (1 - floor);
  const histogram = new Uint32Array(BINS + 1);
  const passed: number[] = [];
  let [least, lowestBin, kept] = [floor - 1e-6, 0, 0];
  for (let row = 0; row < scores.length; row++) {
    if (scores[row]! < least) continue;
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
