import { secondsAt } from '../../main/time/frames.ts';
import { rateOf, sourceTimecode } from '../../main/time/timecode.ts';
import { addClips } from '../cut-list/add-clips.ts';
import { cutsBeside, type EdgeFinder, openExactly, pendingEdges } from '../player/exact-marks.ts';
import { markedRange, open, usePlayer, whenOpened } from '../player/player.ts';
import { ask, keepAsRecent, useSearch } from '../search/search.ts';
import { nameOf } from '../ui/words.ts';
import type { Item } from './items.ts';

/** A whole file has no edges to find. */
function edgeFinderOf(item: Item): EdgeFinder | undefined {
  const spoken = item.reasons.filter(({ kind }) => kind === 'speech');
  return item.reasons.length > 0 ? cutsBeside(item, spoken) : undefined;
}

/** Shows the item at once, and moves its edges to the exact frames when those are known. */
export function openItem(item: Item, { play }: { play: boolean }): Promise<void> {
  const { assetId, start, end, key } = item;
  const find = edgeFinderOf(item);
  keepAsRecent();
  const cue = { assetId, range: { start, end }, key, note: useSearch.getState().query.trim() };
  return find ? openExactly(cue, find, { play }) : open(cue, { play });
}

export function addItems(items: Item[]): Promise<void> {
  const note = useSearch.getState().query.trim();
  keepAsRecent();
  return addClips(items.map((item) => ({ ...item, note, findEdges: edgeFinderOf(item) })));
}

export async function addPlayerRange(): Promise<void> {
  await whenOpened();
  const { cue, note = '' } = usePlayer.getState();
  if (cue) await addClips([{ assetId: cue.assetId, ...markedRange()!, note, findEdges: pendingEdges() }]);
}

export async function findLikePlayhead(): Promise<void> {
  await whenOpened();
  const { deck } = usePlayer.getState();
  if (!deck?.source.media.video) return;
  const { source } = deck;
  const time = secondsAt(deck.wanted, rateOf(source.media));
  const name = nameOf(source.path);
  const label = source.media.video!.still ? name : `${name} at ${sourceTimecode(source.media, time)}`;
  ask({ query: '', example: { label, input: { assetId: source.assetId, time } } });
}

export const findLikeImage = (image: string): void =>
  ask({ query: '', example: { label: nameOf(image), input: { image } } });
