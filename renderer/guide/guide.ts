import { create } from 'zustand';
import type { InputOf, ResultOf } from '../../main/api/commands.ts';
import type { Progress } from '../../main/base/job.ts';
import type { GuideProgress } from '../../main/base/steps.ts';
import type { Hint, NumberedStep } from '../../main/guide/hint.ts';
import { queries } from '../app/queries.ts';
import { useRemembered } from '../app/session.ts';
import { call, desktop, failedWith } from '../bridge/calls.ts';
import { lookAtLibrary } from '../library/library.ts';
import { announce, tell } from '../ui/messages.tsx';
import { tellWritten } from '../ui/reveal.ts';

export type Tutorial = ResultOf<'tutorials'>[number];

interface GuideState {
  shelf: Tutorial[];
  tutorial?: Tutorial;
  /** Undefined while they are being found. */
  steps?: NumberedStep[];
  /** What could not be read of the tutorial. */
  notes: string[];
  progress: GuideProgress;
  task?: Progress;
  failure?: string;
  /** Why the guide is where it is, unless the user put it there. */
  hint?: Hint;
  /** What the user has typed of their work, oldest first. */
  said: string[];
  question?: string;
}

export const useGuide = create<GuideState>(() => ({
  shelf: [],
  notes: [],
  progress: { reached: 0, skipped: [] },
  said: [],
}));
const { getState: get, setState: set } = useGuide;

const KEPT_LINES = 5;
let reading = new AbortController();

export async function refreshShelf(): Promise<void> {
  set({ shelf: await call('tutorials', {}) });
}

/** It waits for the tutorial to be indexed, which goes before all other footage. */
export async function openTutorial(id: number | undefined, { reword = false } = {}): Promise<void> {
  reading.abort();
  const { signal } = (reading = new AbortController());
  await refreshShelf();
  if (signal.aborted) return;
  const tutorial = get().shelf.find((each) => each.id === id) ?? get().shelf[0];
  if (tutorial?.id !== get().tutorial?.id) set({ steps: undefined, said: [] });
  set({ tutorial, failure: undefined, hint: undefined, task: undefined });
  if (!tutorial) return;
  set({ progress: tutorial.progress });
  useRemembered.setState({ tutorialId: tutorial.id });
  const onProgress = (task: Progress) => set({ task });
  try {
    const { steps, notes } = await call('steps', { tutorial: tutorial.id, reword }, { signal, onProgress });
    if (!signal.aborted) set({ steps, notes });
  } catch (error) {
    if (reword) throw error;
    if (!failedWith(error, 'cancelled')) set({ failure: (error as Error).message });
  } finally {
    if (!signal.aborted) set({ task: undefined });
  }
}

/** A recording leaves the footage as it goes on the shelf, and may return as it comes off. */
const refreshFootage = () =>
  Promise.all([lookAtLibrary(), queries.invalidateQueries({ queryKey: ['library'] })]);

export async function addTutorial(source: InputOf<'addTutorial'>): Promise<void> {
  const { id } = await call('addTutorial', source);
  await refreshFootage();
  void openTutorial(id);
}

export async function chooseTutorials(): Promise<void> {
  for (const path of await desktop('choose', {
    kind: 'files',
    title: 'Add tutorials: recordings or written guides',
  }))
    await addTutorial({ path });
}

export async function removeTutorial(tutorial: number): Promise<void> {
  await call('removeTutorial', { tutorial });
  await Promise.all([refreshFootage(), openTutorial(undefined)]);
}

/** With no edit, drops all edits. */
export async function editSteps(edit?: InputOf<'editSteps'>['edit']): Promise<void> {
  const { id } = get().tutorial!;
  await call('editSteps', { tutorial: id, edit });
  await openTutorial(id);
}

function show(reached: number, skipped: number[], hint?: Hint): GuideProgress {
  const progress = { reached, skipped: skipped.filter((number) => number <= reached) };
  if (reached !== get().progress.reached)
    announce(`Next: ${get().steps?.[reached]?.text ?? 'nothing. All done.'}`);
  set({ progress, hint });
  return progress;
}

/** Takes it that everything up to step `reached` is behind the user. */
export async function moveTo(reached: number, skipped = get().progress.skipped): Promise<void> {
  const { tutorial, steps } = get();
  if (!tutorial || !steps || reached < 0 || reached > steps.length) return;
  await call('setProgress', { tutorial: tutorial.id, ...show(reached, skipped) });
}

export const markDone = (): Promise<void> => moveTo(get().progress.reached + 1);
export const goBack = (): Promise<void> => moveTo(get().progress.reached - 1);

export function skip(): Promise<void> {
  const { reached, skipped } = get().progress;
  return moveTo(reached + 1, [...skipped, reached + 1]);
}

/** The command that gave the hint has stored the progress. */
export function takeHint(tutorial: number | undefined, hint: Hint): void {
  if (tutorial === get().tutorial?.id) show(hint.current?.number ?? 0, get().progress.skipped, hint);
}

/** With `anyTutorial`, the one that fits the work is chosen from the shelf. */
export async function placeWork(
  work: { said: string[] } | { work: string },
  anyTutorial = false,
): Promise<void> {
  const demos = anyTutorial ? undefined : [get().tutorial!.id];
  const onProgress = (task: Progress) => set({ task });
  const result = await call('next', { ...work, demos, resume: true }, { onProgress }).finally(() =>
    set({ task: undefined }),
  );
  if (!result.tutorial) return tell({ text: result.why, failure: true });
  if (result.tutorial !== get().tutorial?.id) await openTutorial(result.tutorial);
  if ('said' in work) set({ said: [...get().said, ...work.said].slice(-KEPT_LINES) });
  takeHint(result.tutorial, result);
}

export async function chooseWork(anyTutorial: boolean): Promise<void> {
  const [work] = await desktop('choose', {
    kind: 'file',
    title: 'Choose a screenshot or a recording of your work',
  });
  if (work) await placeWork({ work }, anyTutorial);
}

export async function exportGuide(as: 'markdown' | 'markers'): Promise<void> {
  const { id, title, assetId } = get().tutorial!;
  const { editor } = useRemembered.getState();
  const whole = { name: title, clips: [{ assetId: assetId!, start: 0, end: 1 }] };
  const { extension } =
    as === 'markers'
      ? await call('previewExport', { cut: whole, editor, format: 'markers' })
      : { extension: 'md' };
  const kind = as === 'markers' ? 'Markers' : 'Markdown';
  const output = await desktop('chooseDestination', { name: `${title} steps`, extension, kind });
  if (!output) return;
  await call('exportGuide', { tutorial: id, output, editor: as === 'markers' ? editor : undefined });
  tellWritten(output);
}
