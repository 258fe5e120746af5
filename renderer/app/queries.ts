import { QueryClient } from '@tanstack/react-query';
import { failedWith } from '../bridge/calls.ts';

/** Answers are kept until something says that they are out of date. Keys that begin 'library' follow its changes. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      networkMode: 'always',
      // A process that died is started again by the next call.
      retry: (failures, error) => failures < 2 && failedWith(error, 'process-crashed'),
      retryDelay: 200,
    },
    mutations: { networkMode: 'always' },
  },
});
