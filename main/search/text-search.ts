import type { Models } from '../../native-models/models.ts';
import type { Library } from '../library/library.ts';
import type { ChannelSearch } from './hit.ts';

export const textSearch = (_library: Library, _models: Models): ChannelSearch => ({ find: async () => [] });
