import { create } from 'zustand';
import type { InputOf } from '../../main/api/commands.ts';
import type { Channel } from '../../main/base/evidence.ts';
import type { Progress } from '../../main/base/job.ts';
import type { Filters } from '../../main/search/filters.ts';
import type { SearchResult } from '../../main/search/moment.ts';
import { useRemembered } from '../app/session.ts';
import { call, failedWith } from '../bridge/calls.ts';

const RESULT_LIMIT = 5000;
const RECENT_SEARCHES = 12;
/** After this long without a key, the quick results are replaced by the carefully ranked ones. */
const PAUSE_MILLISECONDS = 300;

/** What the user has asked for. With no words and no example, the library is being browsed. */
export interface Question {
  query: string;
  channels?: Channel[];
  filters: Filters;
  /** The language model reads the best passages. It holds for one search only. */
  deep?: boolean;
  /** A picture to find others like, in place of words. */
  example?: { label: string; input: NonNullable<InputOf<'search'>['example']> };
}

interface SearchState extends Question {
  /** The last answer, which stays on screen until the next one comes. */
  answer?: { question: Question; result: SearchResult };
  /** The words of the last search that was left to finish. */
  settledQuery: string;
  busy: boolean;
  progress?: Progress;
  failure?: string;
}

export const useSearch = create<SearchState>(() => ({
  query: '',
  filters: {},
  settledQuery: '',
  busy: false,
}));
const { getState: get, setState: set } = useSearch;

export const isAsking = ({ query, example }: Question): boolean =>
  query.trim() !== '' || example !== undefined;

let current: AbortController | undefined;
let lastCall: Promise<unknown> = Promise.resolve();
let question: Question = { query: '', filters: {} };

async function answer(asked: Question, depth: 'quick' | 'full' | 'deep', signal: AbortSignal): Promise<void> {
  // One at a time: a model cannot be interrupted, so a call for every key would only queue up behind it.
  await lastCall.catch(() => {});
  signal.throwIfAborted();
  const { query, channels, filters, example } = asked;
  const input = {
    ...(example ? { example: example.input } : { query, channels }),
    filters,
    quick: depth === 'quick',
    deep: depth === 'deep',
    limit: RESULT_LIMIT,
  };
  const searching = call('search', input, { signal, onProgress: (progress) => set({ progress }) });
  lastCall = searching;
  const result = await searching;
  signal.throwIfAborted();
  set({ answer: { question: asked, result }, failure: undefined, progress: undefined });
}

async function run(typing: boolean): Promise<void> {
  current?.abort();
  const { signal } = (current = new AbortController());
  if (!isAsking(question))
    return set({ answer: undefined, settledQuery: '', busy: false, failure: undefined, progress: undefined });
  set({ busy: true });
  try {
    if (typing) {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      await answer(question, 'quick', signal);
      await pause;
    }
    await answer(question, 'full', signal).catch((error: unknown) => {
      if (!failedWith(error, 'process-crashed')) throw error;
      return answer(question, 'full', signal);
    });
    if (question.deep) await answer(question, 'deep', signal);
    set({ busy: false, settledQuery: question.query.trim() });
  } catch (error) {
    if (!signal.aborted) set({ busy: false, progress: undefined, failure: (error as Error).message });
  }
}

export function ask(changes: Partial<Question>, { typing = false } = {}): void {
  question = { ...question, deep: false, ...changes };
  set(question);
  void run(typing);
}

export function searchDeeply(): void {
  if (question.query.trim() === '') return;
  keepAsRecent();
  ask({ deep: true });
}

/** Asks again, as when more footage has been indexed. A deep answer took too long to be thrown away for that. */
export function searchAgain(): void {
  const { busy, deep, failure } = get();
  if (!busy && (!deep || failure)) void run(false);
}

/** Call when a search has proved to be more than a step in typing. */
export function keepAsRecent(): void {
  const query = get().query.trim();
  const { recentSearches } = useRemembered.getState();
  if (query === '' || recentSearches[0] === query) return;
  const others = recentSearches.filter((other) => other !== query);
  useRemembered.setState({ recentSearches: [query, ...others].slice(0, RECENT_SEARCHES) });
}
