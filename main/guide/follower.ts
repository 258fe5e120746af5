import { formatClock } from '../time/clock.ts';
import { Belief, type Clue, type Gait } from './belief.ts';
import type { Demonstration } from './demonstration.ts';
import { type Hint, hintOf } from './hint.ts';
import type { Recording, Sight } from './recording.ts';
import { SceneClues, stepClues } from './screen-clues.ts';
import {
  type Listening,
  silenceClue,
  spokenClue,
  TO_RECORDED,
  TO_WRITTEN,
  typedClue,
} from './speech-clues.ts';
import type { Parts } from './step-match.ts';
import { shortened } from './titles.ts';
import type { Utterance } from './utterance.ts';
import { joinContractions, stemsOf } from './vocabulary.ts';

const SCREEN_MOVES = 0.4;
/** The first sight may be of any point in the work, but a user who has said where they are is believed. */
const FIRST_SIGHT = { placed: 0.005, unplaced: 0.9 };

/** Aligns the work so far with one tutorial, an observation at a time. */
export class Follower {
  readonly #demo: Demonstration;
  readonly #parts: Parts;
  readonly #listening: Listening;
  readonly #belief: Belief;
  /** The places are the starts of steps and of scenes, in time order. This has the step that each lies in. */
  readonly #stepAt = [0];
  readonly #stepMarks: number[] = [];
  readonly #sceneMarks: number[] = [];
  #sceneClues?: SceneClues;
  /** For each step, the latest observation that pointed to it. */
  readonly #reasons = new Map<number, string>();
  #isPlaced = false;

  constructor(demo: Demonstration, parts: Parts) {
    this.#demo = demo;
    this.#parts = parts;
    this.#listening = demo.recording ? TO_RECORDED : TO_WRITTEN;
    const starts = [
      ...demo.steps.map(({ start = 0 }) => ({ start, marks: this.#stepMarks })),
      // The first scene is how things stand before anything is done.
      ...(demo.recording?.scenes ?? []).map(({ start }, n) => ({
        start: n > 0 ? start : -1,
        marks: this.#sceneMarks,
      })),
    ];
    for (const { marks } of starts.sort((a, b) => a.start - b.start)) {
      marks.push(this.#stepAt.length);
      this.#stepAt.push(this.#stepMarks.length);
    }
    this.#belief = new Belief(this.#stepAt.length);
  }

  /** Forgets the history, and takes it that step `reached` is done. */
  placeAt(reached: number): void {
    this.#belief.settleAt(this.#stepAt.lastIndexOf(Math.min(reached, this.#stepMarks.length)));
    this.#reasons.clear();
    this.#isPlaced = true;
  }

  /** A whole recording, with what is said and what is seen in the order in which they come. */
  follow({ lines, scenes, duration }: Recording, captions?: Float32Array[]): void {
    const hear = (line: Utterance, seconds: number) =>
      this.#onSteps(spokenClue(line, seconds, this.#parts, this.#listening), 'said', line);
    const events = [
      ...lines.map((line, n) => ({
        at: line.end,
        take: () => hear(line, line.end - (lines[n - 1]?.end ?? 0)),
      })),
      ...scenes.map((scene, n) => ({
        at: scene.start,
        take: () => this.see(scene, scenes[n - 1], captions),
      })),
    ];
    for (const { take } of events.sort((a, b) => a.at - b.at)) take();
    if (lines.length === 0) return;
    const unseen = scenes.length > 0 ? 0 : duration - lines.at(-1)!.end;
    this.#onSteps(silenceClue(unseen, this.#stepMarks.length, this.#listening));
  }

  read(line: Utterance): void {
    const clue = typedClue(line, this.#parts);
    if (clue) this.#onSteps(clue, 'wrote', line);
  }

  /** `last` is the sight before, if there was one. */
  see(sight: Sight, last: Sight | undefined, captions?: Float32Array[]): void {
    const { scenes = [] } = this.#demo.recording ?? {};
    const hasPicture = scenes.length > 1;
    // A window's standing labels name many steps, so to written steps only its changes say anything.
    if (!hasPicture && !last && this.#isPlaced) return;
    const marks = hasPicture ? this.#sceneMarks : this.#stepMarks;
    const likelihoods = hasPicture
      ? (this.#sceneClues ??= new SceneClues(scenes)).of(sight, last)
      : stepClues(sight, this.#parts.words, captions);
    if (!likelihoods) return;
    const marksAStep = marks.length / this.#stepMarks.length;
    const passing = marksAStep / (1.5 + marksAStep);
    const gait: Gait = last
      ? { passing, back: 0.08, anywhere: 0.02 }
      : { passing: 0.9, back: 0.1, anywhere: 1 };
    const moves = last ? SCREEN_MOVES : FIRST_SIGHT[this.#isPlaced ? 'placed' : 'unplaced'];
    this.#update({ marks, moves, gait, ...likelihoods }, (mark) => {
      const theirs = hasPicture
        ? stemsOf(scenes[mark]!.appeared.join(' '))
        : this.#demo.contents[mark]!.stems;
      const line = sight.appeared.find((each) => !stemsOf(each).isDisjointFrom(theirs));
      const where = hasPicture ? `the tutorial at ${formatClock(scenes[mark]!.start)}` : 'this step';
      return line
        ? `“${shortened(line)}” came on screen, as in ${where}.`
        : `The picture is like that of ${where}.`;
    });
  }

  hint(): Hint {
    const unexplained = this.#isPlaced
      ? 'This is where you left off.'
      : 'Nothing in the work matches this step closely.';
    return hintOf(this.#demo.steps, this.#chances(), (reached) => this.#reasons.get(reached) ?? unexplained);
  }

  #chances(): number[] {
    const chances = Array.from({ length: this.#stepMarks.length + 1 }, () => 0);
    for (const [place, chance] of this.#belief.chances.entries()) chances[this.#stepAt[place]!]! += chance;
    return chances;
  }

  #onSteps(clue: Omit<Clue, 'marks'>, verb?: string, line?: Utterance): void {
    const reason = line && (() => `You ${verb} “${shortened(joinContractions(line.text))}”.`);
    this.#update({ ...clue, marks: this.#stepMarks }, reason);
  }

  /** An observation is a reason for the step that it leaves likeliest, if it fits that step about as well as any. */
  #update(clue: Clue, reason?: (mark: number) => string): void {
    this.#belief.update(clue);
    const chances = this.#chances();
    const reached = chances.indexOf(Math.max(...chances));
    let [best, own] = [0, -1];
    for (const [mark, place] of clue.marks.entries()) {
      best = Math.max(best, clue.arriving[mark]!);
      if (this.#stepAt[place] === reached && clue.arriving[mark]! > (clue.arriving[own] ?? 0)) own = mark;
    }
    const isTelling = clue.marks === this.#sceneMarks || clue.arriving[own]! > 2;
    if (reason && own >= 0 && isTelling && clue.arriving[own]! >= best / 2)
      this.#reasons.set(reached, reason(own));
  }
}
