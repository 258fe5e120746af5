import type { Job } from '../../base/job.ts';
import type { Library } from '../../library/library.ts';
import { bestFirst, weakened } from '../../search/findings.ts';
import type { Moment, SearchResult } from '../../search/moment.ts';
import type { Searcher, SearchOptions } from '../../search/searcher.ts';
import { groupNearby, middleOf, overlapOf, type Range, spanOf } from '../../time/ranges.ts';
import { type Order, orderIn } from './order.ts';

export interface Searching {
  library: Library;
  searcher: Searcher;
}

type Search = (text: string, more?: Partial<SearchOptions>) => Promise<SearchResult>;
type Beside = Extract<Order, { anchor: string }>;

/** Order chooses among a file's matches, so all of them are needed, whatever the user's limit. */
const ALL_MATCHES = 10_000;
/** "What happens after" is answered with about this much, and with speech only until it pauses for long. */
const SEQUEL_SECONDS = 20;
const PAUSE_SECONDS = 8;

const heartOf = (moment: Moment): Range => moment.key ?? moment;
const byAsset = (moments: Moment[]) => Map.groupBy(moments, ({ assetId }) => assetId);
const inTime = (a: Moment, b: Moment) => heartOf(a).start - heartOf(b).start;

/** The result with only `chosen` as its matches. The other matches head the weaker results. */
function keeping(chosen: Moment[], { moments, weaker, notes }: SearchResult, limit: number): SearchResult {
  const kept = new Set(chosen);
  const passedOver = moments.filter((moment) => !kept.has(moment)).map(weakened);
  return {
    moments: chosen.toSorted(bestFirst).slice(0, limit),
    weaker: [...passedOver, ...weaker].sort(bestFirst).slice(0, limit),
    notes,
  };
}

/** What comes next to the anchor, on one side: the talk there if there is any, and otherwise the footage. */
function sequelOf(library: Library, anchor: Moment, kind: Beside['kind']) {
  const { assetId, score, reasons } = anchor;
  const heart = heartOf(anchor);
  const { duration } = library.assets.get(assetId)!.media;
  const near =
    kind === 'after'
      ? { start: heart.end, end: Math.min(duration, heart.end + SEQUEL_SECONDS) }
      : { start: Math.max(0, heart.start - SEQUEL_SECONDS), end: heart.start };
  if (near.end - near.start < 1) return [];
  const spoken = library.evidence
    .of(assetId, 'speech')
    .filter((line) => overlapOf(line, near) > 0 && overlapOf(line, heart) < overlapOf(line, near));
  const nearest = kind === 'after' ? 0 : -1;
  const lines = groupNearby(spoken, PAUSE_SECONDS).at(nearest);
  if (!lines || !reasons.some((reason) => reason.kind === 'speech'))
    return { assetId, score, reasons, ...near };
  const { start, end, text } = lines.at(nearest)!;
  const key = { start, end, text };
  const range = spanOf([...lines, heart]);
  return { assetId, score, ...range, key, reasons: [{ ...range, kind: 'speech' as const, text }] };
}

async function findBeside(
  { library, searcher }: Searching,
  { kind, event, anchor }: Beside,
  search: Search,
  limit: number,
): Promise<SearchResult | undefined> {
  const anchors = new Map([...byAsset((await search(anchor)).moments)].map(([id, own]) => [id, own[0]!]));
  if (anchors.size === 0) return undefined;
  if (event === undefined) {
    const sequels = [...anchors.values()].flatMap((own) => sequelOf(library, own, kind));
    return searcher.present(sequels, limit, []);
  }
  const events = await search(event, { every: true, within: new Set(anchors.keys()), limit: ALL_MATCHES });
  const isOnItsSide = (moment: Moment) => {
    const [own, other] = [heartOf(moment), heartOf(anchors.get(moment.assetId)!)];
    const middle = middleOf(other);
    return kind === 'after' ? own.start >= middle : own.end <= middle;
  };
  return keeping(events.moments.filter(isOnItsSide), events, limit);
}

/** A search that also follows what the query says of order: first and last times, and after or before something. */
export async function searchStory(
  searching: Searching,
  query: string,
  options: SearchOptions,
  job: Job,
): Promise<SearchResult> {
  const search: Search = (text, more) => searching.searcher.search(text, { ...options, ...more }, job);
  const order = orderIn(query);
  // "The first time I saw her" may be a line that someone says.
  if (!order || searching.searcher.isSaid(query, options)) return search(query);
  if (!('anchor' in order)) {
    const all = await search(order.event, { every: true, limit: ALL_MATCHES });
    const at = order.kind === 'first' ? 0 : -1;
    const chosen = [...byAsset(all.moments).values()].map((own) => own.toSorted(inTime).at(at)!);
    return keeping(chosen, all, options.limit);
  }
  if (options.quick) return search(query);
  const beside = await findBeside(searching, order, search, options.limit);
  if (beside?.moments[0]) return beside;
  const whole = await search(query);
  if (whole.moments[0]) {
    const lack = beside
      ? `Nothing was found ${order.kind} “${order.anchor}”`
      : `“${order.anchor}” was not found`;
    whole.notes.push(`${lack}, so these match the words as a whole, in any order.`);
  }
  return whole;
}
