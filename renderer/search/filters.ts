import { useQuery } from '@tanstack/react-query';
import type { Filters } from '../../main/search/filters.ts';
import { call } from '../bridge/calls.ts';
import { ask, type Question, useSearch } from './search.ts';

/** The folder is chosen in the library, and is not one of the form's. */
export const countFilters = ({ in: _folder, ...others }: Filters): number =>
  Object.values(others).filter((value) => value !== undefined).length;

export const changeFilters = (changes: Filters): void =>
  ask({ filters: { ...useSearch.getState().filters, ...changes } });

export const clearFilters = (): void => ask({ filters: { in: useSearch.getState().filters.in } });

export const isNarrowed = ({ filters, channels }: Question): boolean =>
  countFilters(filters) > 0 || Boolean(filters.in ?? channels);

export const lookInEverything = (): void => ask({ filters: {}, channels: undefined });

export const useFilterChoices = () =>
  useQuery({ queryKey: ['library', 'filterChoices'], queryFn: () => call('filterChoices', {}) }).data;
