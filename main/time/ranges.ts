/** Seconds from a file's first frame. The end is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export const lengthOf = (range: Range): number => range.end - range.start;

export const middleOf = ({ start, end }: Range): number => (start + end) / 2;

/** What overlaps counts twice. */
export const totalLength = (ranges: readonly Range[]): number =>
  ranges.reduce((total, range) => total + lengthOf(range), 0);

export const holdsTime = ({ start, end }: Range, time: number): boolean => time >= start && time < end;

export const overlapOf = (a: Range, b: Range): number =>
  Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));

/** Puts ranges in time order and gathers those that are no more than `gap` seconds apart. */
export function groupNearby<Item extends Range>(ranges: readonly Item[], gap: number): Item[][] {
  const groups: Item[][] = [];
  let reached = -Infinity;
  for (const range of ranges.toSorted((a, b) => a.start - b.start)) {
    if (range.start - reached > gap) groups.push([]);
    groups.at(-1)!.push(range);
    reached = Math.max(reached, range.end);
  }
  return groups;
}

/** The shortest range that holds all of `ranges`, of which there is at least one. */
export function spanOf(ranges: readonly Range[]): Range {
  return ranges.reduce<Range>(
    (span, range) => ({ start: Math.min(span.start, range.start), end: Math.max(span.end, range.end) }),
    { start: Infinity, end: -Infinity },
  );
}

export const mergeRanges = (ranges: readonly Range[], gap = 0): Range[] =>
  groupNearby(ranges, gap).map(spanOf);

/** What is left of `ranges`, which are in order and apart, without `taken`. */
export function subtractRanges(ranges: readonly Range[], taken: readonly Range[]): Range[] {
  const holes = mergeRanges(taken);
  const left: Range[] = [];
  let first = 0;
  for (let { start, end } of ranges) {
    while (first < holes.length && holes[first]!.end <= start) first++;
    for (let n = first; n < holes.length && holes[n]!.start < end; n++) {
      if (holes[n]!.start > start) left.push({ start, end: holes[n]!.start });
      start = holes[n]!.end;
    }
    if (start < end) left.push({ start, end });
  }
  return left;
}
