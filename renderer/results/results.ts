import { create } from 'zustand';
import { useSearch } from '../search/search.ts';
import type { Item } from './items.ts';

interface ResultsView {
  showWeaker: boolean;
  /** The looks whose similar takes are all shown. */
  unfolded: ReadonlySet<number>;
  /** The cards that the grid holds now. */
  shown: Item[];
}

export const useResults = create<ResultsView>(() => ({ showWeaker: false, unfolded: new Set(), shown: [] }));

export function toggleTwins({ look }: Item): void {
  useResults.setState(({ unfolded }) => ({ unfolded: unfolded.symmetricDifference(new Set([look!])) }));
}

useSearch.subscribe(({ answer }, before) => {
  if (answer?.question !== before.answer?.question)
    useResults.setState({ showWeaker: false, unfolded: new Set() });
});
