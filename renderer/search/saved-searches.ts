import { useQuery } from '@tanstack/react-query';
import { queries } from '../app/queries.ts';
import { call } from '../bridge/calls.ts';
import { type Question, useSearch } from './search.ts';

type SavedSearch = Pick<Question, 'query' | 'channels' | 'filters'>;

const saved = { queryKey: ['savedSearches'], queryFn: () => call('savedSearches', {}) };

export const useSavedSearches = (): SavedSearch[] => useQuery(saved).data ?? [];

const identityOf = ({ query, channels, filters }: SavedSearch) =>
  JSON.stringify([
    query.trim(),
    channels,
    Object.entries(filters)
      .filter(([, value]) => value !== undefined)
      .map(String)
      .sort(),
  ]);

export const isSameSearch = (a: SavedSearch, b: SavedSearch): boolean => identityOf(a) === identityOf(b);

export async function toggleSaved(
  { query, channels, filters }: SavedSearch = useSearch.getState(),
): Promise<void> {
  if (query.trim() === '') return;
  const search = { query: query.trim(), channels, filters };
  const all = await call('savedSearches', {});
  const others = all.filter((other) => !isSameSearch(other, search));
  await call('setSavedSearches', { searches: others.length < all.length ? others : [...others, search] });
  await queries.invalidateQueries(saved);
}
