import { framesOf } from '../../main/time/frames.ts';
import type { Range } from '../../main/time/ranges.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { call } from '../bridge/calls.ts';
import { type Cue, open, replaceMarks, usePlayer } from './player.ts';

/** Opening waits this long for exact edges, so as not to start on the end of the shot before. */
const WAIT_MILLISECONDS = 300;

/** Finds the exact edges of a range that is only near them: the cuts beside a result, or the times of a subtitle's words. */
export type EdgeFinder = (signal?: AbortSignal) => Promise<Range>;

/** Finds the cuts beside a range. No edge passes into the speech that was `matched`. */
export const cutsBeside =
  ({ assetId, start, end }: Range & { assetId: number }, matched: Range[] = []): EdgeFinder =>
  (signal) =>
    call('refineEdges', { assetId, start, end, matched }, { signal });

interface Finding {
  find: EdgeFinder;
  controller: AbortController;
  /** Undefined if exact edges cannot be had, and the near ones have to do. */
  answer: Promise<Range | undefined>;
}

let latest: Finding | undefined;
/** The finding whose answer the player's present marks wait for. */
let awaited: Finding | undefined;

export const pendingEdges = (): EdgeFinder | undefined => awaited?.find;

function startFinding(find: EdgeFinder): Finding {
  latest?.controller.abort();
  const controller = new AbortController();
  return (latest = { find, controller, answer: find(controller.signal).catch(() => undefined) });
}

async function applyWhenFound(finding: Finding): Promise<void> {
  awaited = finding;
  const range = await finding.answer;
  if (awaited !== finding) return;
  awaited = undefined;
  if (range) replaceMarks(framesOf(range, rateOf(usePlayer.getState().deck!.source.media)));
}

/** Corrects the player's marks when `find` has its answer, unless they have changed by then. */
export const makeMarksExact = (find: EdgeFinder): void => void applyWhenFound(startFinding(find));

export function openExactly(cue: Cue, find: EdgeFinder, { play }: { play: boolean }): Promise<void> {
  const finding = startFinding(find);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
  const soon = Promise.race([finding.answer, tooLate]).then((range) => ({
    ...cue,
    range: range ?? cue.range,
  }));
  return open(soon, { play, onOpen: () => void applyWhenFound(finding) });
}

usePlayer.subscribe(({ marks }, before) => {
  if (marks !== before.marks) awaited = undefined;
});
