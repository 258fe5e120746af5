import { create } from 'zustand';
import type { MediaInfo } from '../../main/base/media-info.ts';
import type { CutList } from '../../main/cuts/saved-lists.ts';
import type { CutListSummary, CutSettings, SavedClip } from '../../main/library/cut-lists.ts';
import type { Range } from '../../main/time/ranges.ts';
import { useRemembered } from '../app/session.ts';
import { call } from '../bridge/calls.ts';
import { announce, inBackground } from '../ui/messages.tsx';
import { counted } from '../ui/words.ts';

const UNDO_STEPS = 200;

export interface Clip extends SavedClip {
  /** Tells clips apart while they are moved and trimmed. It is not saved. */
  key: string;
  file: string;
  online: boolean;
  media: MediaInfo;
}

interface Step {
  /** What was done: "Move clip". */
  label: string;
  clips: Clip[];
}

interface CutListState {
  lists: CutListSummary[];
  /** There is none until the first clip is added. */
  list?: Pick<CutList, 'id' | 'name' | 'settings' | 'sequence'>;
  clips: Clip[];
  selected?: string;
  /** The clip whose note is being typed. */
  noting?: string;
  past: Step[];
  future: Step[];
}

export const useCutList = create<CutListState>(() => ({ lists: [], clips: [], past: [], future: [] }));
const { getState: get, setState: set } = useCutList;

let lastTask: Promise<unknown> = Promise.resolve();

/** Changes reach the library one at a time, in the order in which they were made. */
function inOrder<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = lastTask.then(task);
  lastTask = result.catch(() => {});
  return result;
}

export const whenSaved = (): Promise<unknown> => lastTask;

const toSaved = (clips: SavedClip[]) =>
  clips.map(({ assetId, start, end, note }) => ({ assetId, start, end, note }));

function adopt({ clips, media, ...list }: CutList, keys: string[] = []): void {
  set({
    list,
    clips: clips.map((clip, index) => ({
      ...clip,
      key: keys[index] ?? crypto.randomUUID(),
      media: media[clip.assetId]!,
    })),
  });
}

async function load(wantedId: number | undefined): Promise<void> {
  const lists = await call('listCuts', {});
  const id = (lists.find((list) => list.id === wantedId) ?? lists.at(-1))?.id;
  const saved = id === undefined ? undefined : await call('getCut', { id });
  const { list, clips } = get();
  const unchanged =
    list?.id === id && JSON.stringify(toSaved(saved?.clips ?? [])) === JSON.stringify(toSaved(clips));
  if (!unchanged) set({ list: undefined, clips: [], past: [], future: [], selected: undefined });
  if (saved) adopt(saved, unchanged ? clips.map(({ key }) => key) : []);
  set({ lists });
  if (useRemembered.getState().cutListId !== id) useRemembered.setState({ cutListId: id });
}

/** Takes up what has changed outside the window: drives that came and went, or edits from the command line. */
export const refreshCutList = (): Promise<void> => inOrder(() => load(useRemembered.getState().cutListId));

export const openCutList = (id: number): Promise<void> => inOrder(() => load(id));

async function createList(): Promise<void> {
  const names = new Set(get().lists.map(({ name }) => name));
  let number = 1;
  while (names.has(`Cut ${number}`)) number++;
  await load((await call('createCut', { name: `Cut ${number}` })).id);
}

export const newCutList = (): Promise<void> => inOrder(createList);

export const changeCutList = (changes: { name?: string; settings?: CutSettings }): Promise<void> =>
  inOrder(async () => load((await call('saveCut', { id: get().list!.id, ...changes })).id));

export const deleteCutList = (id: number): Promise<void> =>
  inOrder(() => call('deleteCut', { id }).then(() => load(undefined)));

const withStep = (label: string, { past, clips }: CutListState) => ({
  past: [...past.slice(1 - UNDO_STEPS), { label, clips }],
  future: [],
});

/** Shows the change that `next` gives, then saves it. If saving fails, the change is taken back. */
function commit(
  next: (state: CutListState) => (Partial<CutListState> & { clips: Clip[] }) | undefined,
): void {
  inBackground(
    inOrder(async () => {
      const before = get();
      const after = next(before);
      if (!after) return;
      set(after);
      try {
        const saved = await call('saveCut', { id: before.list!.id, clips: toSaved(after.clips) });
        adopt(
          saved,
          after.clips.map(({ key }) => key),
        );
      } catch (error) {
        set(before);
        throw error;
      }
    }),
  );
}

function editClip(
  label: string,
  key: string,
  change: (clips: Clip[], index: number) => Clip[] | undefined,
): void {
  commit((state) => {
    const index = state.clips.findIndex((clip) => clip.key === key);
    const clips = index < 0 ? undefined : change(state.clips, index);
    return clips && { ...withStep(label, state), clips };
  });
}

export function changeClip(label: string, key: string, changes: Partial<SavedClip>): void {
  editClip(label, key, (clips, index) => {
    const differs = Object.entries(changes).some(
      ([name, value]) => clips[index]![name as keyof SavedClip] !== value,
    );
    return differs ? clips.with(index, { ...clips[index]!, ...changes }) : undefined;
  });
}

/** `placeFor` gives the clip's new index from its present one. */
export function moveClip(key: string, placeFor: (index: number) => number): void {
  editClip('Move clip', key, (clips, index) => {
    const place = placeFor(index);
    if (place === index || place < 0 || place >= clips.length) return undefined;
    announce(`Moved to position ${place + 1} of ${clips.length}`);
    return clips.toSpliced(index, 1).toSpliced(place, 0, clips[index]!);
  });
}

export function removeClip(key: string): void {
  editClip('Remove clip', key, (clips, index) => {
    set({ selected: (clips[index + 1] ?? clips[index - 1])?.key });
    announce('Clip removed');
    return clips.toSpliced(index, 1);
  });
}

/** Returns the clips as the list now holds them. */
export function appendClips(clips: SavedClip[]): Promise<Clip[]> {
  return inOrder(async () => {
    if (!get().list) await createList();
    const before = get();
    const saved = await call('appendToCut', { id: before.list!.id, clips: toSaved(clips) });
    adopt(
      saved,
      before.clips.map(({ key }) => key),
    );
    set({
      ...withStep(clips.length === 1 ? 'Add clip' : 'Add clips', before),
      selected: get().clips.at(-1)?.key,
    });
    announce(`Added to ${saved.name}, which now has ${counted(saved.clips.length, 'clip')}`);
    return get().clips.slice(-clips.length);
  });
}

/** Not a step to undo: the clip is to be as if it had had these edges all along. One that the user has trimmed is left. */
export function correctEdges(added: Clip, { start, end }: Range): void {
  const isUntouched = (clip: Clip) =>
    clip.key === added.key && clip.start === added.start && clip.end === added.end;
  const corrected = (clips: Clip[]) =>
    clips.map((clip) => (isUntouched(clip) ? { ...clip, start, end } : clip));
  const inSteps = (steps: Step[]) => steps.map((step) => ({ ...step, clips: corrected(step.clips) }));
  commit(
    ({ list, clips, past, future }) =>
      list && { clips: corrected(clips), past: inSteps(past), future: inSteps(future) },
  );
}

function travel(from: 'past' | 'future', to: 'past' | 'future', verb: string): void {
  commit((state) => {
    const step = state[from].at(-1);
    if (!step) return undefined;
    announce(`${verb}: ${step.label}`);
    return {
      clips: step.clips,
      [from]: state[from].slice(0, -1),
      [to]: [...state[to], { ...step, clips: state.clips }],
    };
  });
}

export const undo = (): void => travel('past', 'future', 'Undone');
export const redo = (): void => travel('future', 'past', 'Redone');
