import { dot } from '../../native-models/vectors.ts';
import type { Step } from '../base/steps.ts';
import type { Demonstration } from './demonstration.ts';
import type { Recording } from './recording.ts';
import { changesIn } from './screen-steps.ts';
import { stemsOf } from './vocabulary.ts';
import { linesIn } from './video-steps.ts';
import { WordMatch } from './word-match.ts';

/** Parts of a tutorial, such as its lines or its steps, ready to be compared with words. */
export interface Parts {
  words: WordMatch;
  meanings: Float32Array[][];
}

export const nearestOf = (meanings: Float32Array[], meaning: Float32Array): number =>
  meanings.reduce((best, other) => Math.max(best, dot(other, meaning)), 0);

/** Each step's words, and the meaning of each line that is said in it. */
export function contentsOf(steps: Step[], recording: Recording | undefined) {
  const changes = changesIn(recording?.scenes ?? []);
  return steps.map(({ text, detail, start = 0, end = 0 }) => {
    const shown = changes.filter((scene) => scene.start >= start && scene.start < end);
    return {
      stems: stemsOf([text, detail, ...shown.flatMap(({ appeared }) => appeared)].join(' ')),
      meanings: recording ? linesIn(recording, { start, end }).map(({ meaning }) => meaning) : [],
    };
  });
}

export async function stepPartsOf(demo: Demonstration, embed: (texts: string[]) => Promise<Float32Array[]>) {
  const { contents } = demo;
  const own = await embed(demo.steps.map(({ text, detail }) => (demo.recording ? text : detail)));
  return {
    words: new WordMatch(contents.map(({ stems }) => stems)),
    meanings: contents.map(({ meanings }, n) => [own[n]!, ...meanings]),
  };
}
