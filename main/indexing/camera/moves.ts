import { median, sum } from '../../base/numbers.ts';
import type { CameraMove } from '../../base/shots.ts';
import { lengthOf, type Range, spanOf } from '../../time/ranges.ts';
import type { Motion } from './motion.ts';

/** The motion from one frame to the next that was looked at. */
export interface Step extends Range, Motion {}

/** A step is judged with those this near to it. */
const CONTEXT_SECONDS = 0.8;
/** Shares of the frame a second. A slower pan or zoom is a camera that is held. */
const PAN_SPEED = 0.015;
const ZOOM_SPEED = 0.015;
/** The camera is shaky if its path strays from a smooth one by this share of the frame at a typical step. */
const SHAKE = 0.008;
const SHORTEST_MOVE_SECONDS = 1.2;

const totalOf = (steps: Step[], key: keyof Motion) => sum(steps.map((step) => step[key]));

/** How far each step ends from where it would have, at the speed of the one before. A pan starts and stops only once. */
const shakeOf = (steps: Step[]) =>
  median(
    steps.slice(1).map((step, n) => {
      const [before, scale] = [steps[n]!, lengthOf(step) / lengthOf(steps[n]!)];
      return Math.hypot(step.x - before.x * scale, step.y - before.y * scale);
    }),
  );

function moveOf(steps: Step[]): CameraMove {
  const seconds = lengthOf(spanOf(steps));
  const [x, y, zoom] = [totalOf(steps, 'x'), totalOf(steps, 'y'), totalOf(steps, 'zoom')];
  const travel = Math.hypot(x, y);
  const path = sum(steps.map((step) => Math.hypot(step.x, step.y)));
  const isSteady = travel > 0.8 * path;
  // Frames that are further apart stray further, however steady the hand.
  const shake = SHAKE * Math.max(1, (4 * seconds) / steps.length) ** 0.25;
  if (steps.length >= 3 && !isSteady && shakeOf(steps) > shake) return 'shaky';
  if (Math.abs(zoom) > ZOOM_SPEED * seconds && Math.abs(zoom) > travel)
    return zoom > 0 ? 'zoom in' : 'zoom out';
  if (travel < PAN_SPEED * seconds || !isSteady) return 'still';
  // The picture moves against the camera.
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? 'pan right' : 'pan left';
  return y < 0 ? 'tilt down' : 'tilt up';
}

/** What the camera does over steps that follow one another with no cut. */
export function movesOf(steps: Step[]): (Range & { move: CameraMove })[] {
  const runs: (Range & { move: CameraMove })[] = [];
  let [first, end] = [0, 0];
  for (const step of steps) {
    while (steps[first]!.end < step.start - CONTEXT_SECONDS) first++;
    while (end < steps.length && steps[end]!.start <= step.end + CONTEXT_SECONDS) end++;
    const move = moveOf(steps.slice(first, end));
    if (runs.at(-1)?.move === move) runs.at(-1)!.end = step.end;
    else runs.push({ start: step.start, end: step.end, move });
  }
  const moves: typeof runs = [];
  for (const run of runs.filter((run) => lengthOf(run) >= SHORTEST_MOVE_SECONDS)) {
    if (moves.at(-1)?.move === run.move) moves.at(-1)!.end = run.end;
    else moves.push(run);
  }
  if (moves.length === 0) return steps.length > 1 ? [{ ...spanOf(steps), move: moveOf(steps) }] : [];
  moves[0]!.start = steps[0]!.start;
  for (const [n, move] of moves.entries()) move.end = moves[n + 1]?.start ?? steps.at(-1)!.end;
  return moves;
}
