import { create } from 'zustand';
import type { CheckedSentence, ProgressWith, Statement, Verification } from '../../main/answers/answer.ts';
import type { ResultOf } from '../../main/api/commands.ts';
import type { Progress } from '../../main/base/job.ts';
import { queries } from '../app/queries.ts';
import { call, type CallOptions, failedWith } from '../bridge/calls.ts';
import { useCutList } from '../cut-list/cut-list.ts';
import { usePlayer } from '../player/player.ts';
import { announce } from '../ui/messages.tsx';
import { counted } from '../ui/words.ts';

export type Mode = 'ask' | 'verify';
export type Scope = 'library' | 'player' | 'cut';
export type ShownAnswer = ResultOf<'ask'>;

/** It outlives the panel, which is unmounted while another tab is shown. */
interface AskState {
  mode: Mode;
  drafts: Record<Mode, string>;
  scope: Scope;
  /** Undefined while its field is hidden. */
  persona?: string;
  working?: { progress?: Progress; stop: () => void };
  failure?: { message: string; ofModel: boolean };
  answer?: ShownAnswer;
  verification?: Verification;
}

export const useAsk = create<AskState>(() => ({
  mode: 'ask',
  drafts: { ask: '', verify: '' },
  scope: 'library',
}));
const { getState: get, setState: set } = useAsk;

export const SAVED_ANSWERS = ['library', 'answers'];
export const refreshSaved = (): Promise<void> => queries.invalidateQueries({ queryKey: SAVED_ANSWERS });

function filesInScope(): string[] | undefined {
  const { scope } = get();
  if (scope === 'library') return undefined;
  const playing = usePlayer.getState().deck?.source.path;
  const files =
    scope === 'cut' ? useCutList.getState().clips.map(({ file }) => file) : [playing ?? []].flat();
  if (files.length === 0)
    throw new Error(scope === 'cut' ? 'The cut list is empty.' : 'No file is in the player.');
  return [...new Set(files)];
}

/** Runs one piece of work in place of any other. What was ready when it is stopped stays. */
async function run<Item>(show: (ready: Item[]) => void, work: (options: CallOptions) => Promise<void>) {
  get().working?.stop();
  const controller = new AbortController();
  const { signal } = controller;
  const stop = () => {
    controller.abort();
    set({ working: undefined });
  };
  const onProgress = (progress: ProgressWith<Item>) => {
    if (signal.aborted) return;
    set({ working: { progress, stop } });
    if (progress.ready?.length) show(progress.ready);
  };
  set({ working: { stop }, failure: undefined });
  try {
    await work({ signal, onProgress });
  } catch (error) {
    const ofModel = failedWith(error, 'model-unavailable') || failedWith(error, 'needs-consent');
    if (!signal.aborted) set({ failure: { message: (error as Error).message, ofModel } });
  }
  if (!signal.aborted) set({ working: undefined });
}

function askQuestion(question: string, quotesOnly: boolean): Promise<void> {
  set({ answer: undefined });
  const show = (statements: Statement[]) => set({ answer: { question, statements, dropped: [], notes: [] } });
  return run(show, async (options) => {
    const { persona } = get();
    const answer = await call(
      'ask',
      { question, persona, in: filesInScope(), quotesOnly, save: true },
      options,
    );
    options.signal!.throwIfAborted();
    set({ answer });
    announce(counted(answer.statements.length, 'statement'));
    await refreshSaved();
  });
}

function checkScript(claim: string): Promise<void> {
  set({ verification: undefined });
  const show = (sentences: CheckedSentence[]) => set({ verification: { sentences, support: 0, notes: [] } });
  return run(show, async (options) => {
    const verification = await call('verify', { claim, in: filesInScope() }, options);
    options.signal!.throwIfAborted();
    set({ verification });
    announce(`${counted(verification.sentences.length, 'sentence')} checked`);
  });
}

export function submit({ quotesOnly = false } = {}): void {
  const { mode, drafts } = get();
  const text = drafts[mode].trim();
  if (text) void (mode === 'ask' ? askQuestion(text, quotesOnly) : checkScript(text));
}

export async function openSaved(id: number): Promise<void> {
  const answer = await call('getAnswer', { id });
  get().working?.stop();
  set(({ drafts }) => ({
    answer,
    mode: 'ask',
    failure: undefined,
    drafts: { ...drafts, ask: answer.question },
  }));
}
