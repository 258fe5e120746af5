import { useQuery } from '@tanstack/react-query';
import { call } from '../bridge/calls.ts';
import type { Item } from './items.ts';

export type Place = Pick<Item, 'file' | 'online'>;

/** Where a card's file is now. A search says that of its moments, but a list of files may be too long to look for them all. */
export function usePlace(item: Item | undefined): Place | undefined {
  const isWholeFile = item?.reasons.length === 0;
  const { data } = useQuery({
    queryKey: ['library', 'place', item?.assetId],
    queryFn: () => call('footage', { assetId: item!.assetId }),
    enabled: isWholeFile,
    staleTime: 0,
  });
  return isWholeFile && data ? { file: data.path, online: data.online } : item;
}
