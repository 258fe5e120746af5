import type { Moment, SearchResult } from '../../main/search/moment.ts';
import { counted, nameOf } from '../ui/words.ts';

/** A card of the grid: a moment or, in browsing, a whole file, which has no reasons. */
export interface Item extends Omit<Moment, 'score' | 'timecode'> {
  id: string;
  /** On the best of several that look the same: how many others there are, and whether they are shown. */
  twins?: { count: number; shown: boolean };
}

export interface Section {
  title?: string;
  items: Item[];
}

interface Arrangement {
  groupByFile: boolean;
  showWeaker: boolean;
  unfolded: ReadonlySet<number>;
}

/** Whether it is online is found out only if its card comes into view. */
export const wholeFile = (assetId: number, file: string, duration: number): Item => ({
  id: `${assetId}-0`,
  assetId,
  file,
  online: true,
  start: 0,
  end: duration,
  reasons: [],
});

/** A card keeps its id while a search is refined and its end moves. Several moments may start together. */
export function toItems(moments: Omit<Item, 'id'>[]): Item[] {
  const taken = new Set<string>();
  return moments.map((moment) => {
    let id = `${moment.assetId}-${moment.start}`;
    while (taken.has(id)) id += '+';
    taken.add(id);
    return { ...moment, id };
  });
}

export const twinsLabel = ({ count, shown }: NonNullable<Item['twins']>): string =>
  `${shown ? 'Hide' : 'Show'} ${counted(count, 'similar take')}`;

/** Puts moments that look the same behind the best of them. */
function fold(items: Item[], unfolded: ReadonlySet<number>): Item[] {
  return [...Map.groupBy(items, (item) => item.look ?? item).values()].flatMap(([best, ...others]) => {
    if (others.length === 0) return [best!];
    const shown = unfolded.has(best!.look!);
    return [{ ...best!, twins: { count: others.length, shown } }, ...(shown ? others : [])];
  });
}

/** Files come in the order of their best moments, and a file's moments in the order of time. */
const byFile = (items: Item[]): Section[] =>
  [...Map.groupBy(items, (item) => item.assetId).values()].map((own) => ({
    title: nameOf(own[0]!.file),
    items: own.toSorted((a, b) => a.start - b.start),
  }));

export function arrange(
  { moments, weaker }: SearchResult,
  { groupByFile, showWeaker, unfolded }: Arrangement,
): Section[] {
  const all = toItems([...moments, ...weaker]);
  const matches = all.slice(0, moments.length);
  return [
    ...(groupByFile ? byFile(matches) : [{ items: fold(matches, unfolded) }]),
    ...(showWeaker ? [{ title: 'Weaker results', items: fold(all.slice(moments.length), unfolded) }] : []),
  ].filter(({ items }) => items.length > 0);
}
