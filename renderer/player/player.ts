import { create } from 'zustand';
import type { Listening } from '../../main/media/monitor-sound.ts';
import type { Key } from '../../main/search/moment.ts';
import { frameAt, type FrameRange, framesOf, secondsAt } from '../../main/time/frames.ts';
import type { Range } from '../../main/time/ranges.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { call } from '../bridge/calls.ts';
import { clamp } from '../ui/numbers.ts';
import { Deck, isPlayable } from './deck.ts';
import { firstListening, frameCountOf } from './source.ts';

const FASTEST = 8;

/** What to put in the player. */
export interface Cue {
  assetId: number;
  range: Range;
  /** The line or shot that answers the search that found it. */
  key?: Key;
  /** What a clip made from this is noted with: the search that found it. */
  note?: string;
  /** Set on a clip of a cut list, which the player's marks then trim. */
  clip?: { key: string; trim: (range: Range) => void };
}

interface PlayerState {
  cue?: Cue;
  deck?: Deck;
  /** The frame on screen. Undefined until the deck has one. */
  frame?: number;
  marks: FrameRange;
  /** What a clip made of the marks would be noted with. */
  note?: string;
  /** Zero when stopped, and negative going backwards. */
  speed: number;
  loop: boolean;
  failure?: string;
  /** What plays after this cue's out point, while a whole cut is being played. */
  queue?: Cue[];
}

export const usePlayer = create<PlayerState>(() => ({ marks: { in: 0, out: 1 }, speed: 0, loop: false }));
const { getState: get, setState: set } = usePlayer;

let stopsAtOut = false;
let latestOpening = Promise.resolve();
/** The next clip of a cut, already waiting on its first frame. */
let upcoming: Promise<Deck> | undefined;
let ticker = 0;

const lastFrameOf = (deck: Deck) => frameCountOf(deck.source.media) - 1;
const rateIn = (deck: Deck) => rateOf(deck.source.media);

function marksOf({ range }: Cue, { media }: Deck['source']): FrameRange {
  const count = frameCountOf(media);
  const marks = framesOf(range, rateOf(media));
  return { in: Math.min(marks.in, count - 1), out: Math.min(marks.out, count) };
}

export function markedRange({ deck, marks } = get()): Range | undefined {
  return deck && { start: secondsAt(marks.in, rateIn(deck)), end: secondsAt(marks.out, rateIn(deck)) };
}

export const playheadSeconds = ({ deck, frame } = get()): number | undefined =>
  deck && secondsAt(frame ?? deck.wanted, rateIn(deck));

async function deckFor(cue: Cue, reusable?: Deck): Promise<Deck> {
  const source = { assetId: cue.assetId, ...(await call('footage', { assetId: cue.assetId })) };
  const same = reusable?.source.assetId === source.assetId;
  const unchanged = same && reusable.source.path === source.path && reusable.source.online === source.online;
  if (unchanged && !reusable.failure && !reusable.closed) return reusable;
  return new Deck(source, same ? reusable.listening : firstListening(source.media), marksOf(cue, source).in);
}

function mount(deck: Deck): void {
  if (get().deck === deck) return;
  get().deck?.close();
  deck.onFrame = onFrame;
  deck.onFailure = (failure) => {
    setSpeed(0);
    set({ failure });
  };
  set({ deck, frame: deck.shown, failure: deck.failure });
}

function dropQueue(): void {
  upcoming?.then((deck) => deck.close()).catch(() => {});
  upcoming = undefined;
  set({ queue: undefined });
}

interface OpenOptions {
  play?: boolean;
  queue?: Cue[];
  /** Not called if something else has been opened in the meantime. */
  onOpen?: () => void;
}

function load(coming: Cue | Promise<Cue>, loading: Promise<Deck>, options: OpenOptions): Promise<void> {
  const opening: Promise<void> = Promise.all([coming, loading]).then(([cue, deck]) => {
    if (opening === latestOpening) begin(cue, deck, options);
    else if (deck !== get().deck) deck.close();
  });
  return (latestOpening = opening);
}

/** For a key that is pressed straight after a click, and means what was clicked. */
export const whenOpened = (): Promise<void> => latestOpening.catch(() => {});

function begin(cue: Cue, deck: Deck, { play, queue, onOpen }: OpenOptions): void {
  setSpeed(0);
  mount(deck);
  const marks = marksOf(cue, deck.source);
  set({ cue, marks, queue, note: cue.note });
  if (deck.wanted !== marks.in) deck.seek(marks.in);
  upcoming = queue?.[0] && deckFor(queue[0]);
  stopsAtOut = true;
  if (play && (queue || isPlayable(deck.source))) setSpeed(1);
  onOpen?.();
}

export function open(cue: Cue | Promise<Cue>, options: OpenOptions = {}): Promise<void> {
  dropQueue();
  return load(
    cue,
    Promise.resolve(cue).then((known) => deckFor(known, get().deck)),
    options,
  );
}

/** Tries the same file again, as when its drive has come back. */
export async function reopen(): Promise<void> {
  const { cue } = get();
  if (cue) await open({ ...cue, range: markedRange()! });
}

export async function playThrough([first, ...rest]: Cue[]): Promise<void> {
  dropQueue();
  if (first) await load(first, deckFor(first, get().deck), { play: true, queue: rest });
}

function onFrame(frame: number): void {
  const { deck, speed, marks, loop, queue } = get();
  set({ frame: Math.min(frame, lastFrameOf(deck!)) });
  // A frame on the way to another, that was asked for since, decides nothing.
  if (speed === 0 || frame !== deck!.wanted) return;
  if (speed < 0) return frame === 0 ? setSpeed(0) : undefined;
  const last = loop || stopsAtOut ? marks.out - 1 : lastFrameOf(deck!);
  if (frame < last) return;
  if (loop && !queue) return deck!.seek(marks.in);
  setSpeed(0);
  if (frame > last) deck!.seek(last);
  if (queue?.[0])
    load(queue[0], upcoming!, { play: true, queue: queue.slice(1) }).catch(({ message }: Error) =>
      set({ failure: message }),
    );
  else set({ queue: undefined });
}

/** Chromium plays only forwards, and a still not at all, so those go by seeking to where the clock says. */
function stepByClock(deck: Deck, speed: number): void {
  let [from, since, asked] = [deck.wanted, performance.now(), deck.wanted];
  const tick = () => {
    ticker = requestAnimationFrame(tick);
    if (deck.wanted !== asked) [from, since] = [deck.wanted, performance.now()];
    const passed = frameAt((Math.abs(speed) * (performance.now() - since)) / 1000, rateIn(deck));
    asked = clamp(from + Math.sign(speed) * passed, 0, lastFrameOf(deck));
    if (asked !== deck.wanted) deck.seek(asked);
  };
  tick();
}

function setSpeed(speed: number): void {
  const { deck } = get();
  cancelAnimationFrame(ticker);
  if (!deck) return;
  set({ speed });
  if (speed > 0 && isPlayable(deck.source)) return deck.play(speed);
  deck.pause();
  if (speed !== 0) stepByClock(deck, speed);
}

export function stop(): void {
  dropQueue();
  setSpeed(0);
}

/** Each press in one direction doubles the speed. */
export function shuttle(direction: 1 | -1): void {
  const { deck, speed, marks, loop, failure } = get();
  if (!deck?.source.online || failure || (direction < 0 && deck.wanted === 0)) return;
  dropQueue();
  stopsAtOut = false;
  if (direction > 0 && deck.wanted >= (loop ? marks.out - 1 : lastFrameOf(deck)))
    deck.seek(loop ? marks.in : 0);
  setSpeed(Math.sign(speed) === direction ? clamp(2 * speed, -FASTEST, FASTEST) : direction);
}

export const togglePlay = (): void => (get().speed === 0 ? shuttle(1) : stop());

export function playRange(): void {
  stop();
  seek(get().marks.in);
  shuttle(1);
  stopsAtOut = true;
}

export function seek(frame: number): void {
  const { deck } = get();
  if (!deck) return;
  dropQueue();
  stopsAtOut = false;
  deck.seek(clamp(frame, 0, lastFrameOf(deck)));
}

/** Goes to the line or shot that answers the search. */
export function goToKey(): void {
  const { cue, deck } = get();
  if (cue?.key) seek(frameAt(cue.key.start, rateIn(deck!)));
}

export function step(frames: number): void {
  stop();
  seek((get().deck?.wanted ?? 0) + frames);
}

export function listenTo(listening: Listening): void {
  const { deck, speed } = get();
  mount(new Deck(deck!.source, listening, deck!.wanted));
  setSpeed(speed);
}

/** Moves the marks. While they are being dragged, a clip of a cut list is not yet trimmed to them. */
export function setMarks(marks: FrameRange, { dragging = false } = {}): void {
  set({ marks });
  if (!dragging) get().cue?.clip?.trim(markedRange()!);
}

/** Marks the frame at the playhead. A mark that passes the other sends that one to its end of the file. */
export function mark(edge: 'in' | 'out'): void {
  const { deck, marks } = get();
  if (!deck) return;
  const frame = Math.min(deck.wanted, lastFrameOf(deck));
  if (edge === 'in') setMarks({ in: frame, out: frame < marks.out ? marks.out : lastFrameOf(deck) + 1 });
  else setMarks({ in: frame >= marks.in ? marks.in : 0, out: frame + 1 });
}

/** Corrects the marks of what has just been opened, and keeps the playhead within them. */
export function replaceMarks(marks: FrameRange): void {
  const { deck, marks: old, speed } = get();
  if (marks.in === old.in && marks.out === old.out) return;
  setMarks(marks);
  const waiting = speed === 0 && deck!.wanted === old.in;
  if (!stopsAtOut) return;
  if (waiting || deck!.wanted < marks.in) deck!.seek(marks.in);
  else if (speed === 0 && deck!.wanted >= marks.out) deck!.seek(marks.out - 1);
  // It has stopped at an out point that has proved to be early.
  else if (speed === 0 && deck!.wanted === old.out - 1 && marks.out > old.out) setSpeed(1);
}
