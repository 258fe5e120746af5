import type { Range } from '../time/ranges.ts';
import type { Scene } from './recording.ts';

/** Changes this close together are one gesture, as when a menu opens and an item is picked. */
const GESTURE_SECONDS = 1.6;
/** Work that never rests is divided all the same, about this often. */
const LONGEST_SECONDS = 45;
/** A step's clip starts a little before its first change, so that the hand is seen to get there. */
const LEAD_SECONDS = 1;
/** Text that was on screen this recently has only been uncovered again. */
const MEMORY_SECONDS = 20;

/** The scenes after the first, each with only the lines that are news. A clock or a counter is none. */
export function changesIn(scenes: Scene[]): Scene[] {
  const lastSeen = new Map<string, number>();
  const wordsOf = (line: string) => line.replace(/[^\p{L}]/gu, '').toLowerCase();
  return scenes
    .map((scene) => {
      const appeared = scene.appeared.filter(
        (line) =>
          wordsOf(line).length > 2 &&
          scene.start - (lastSeen.get(wordsOf(line)) ?? -Infinity) > MEMORY_SECONDS,
      );
      for (const line of scene.lines) lastSeen.set(wordsOf(line), scene.end);
      return { ...scene, appeared };
    })
    .slice(1);
}

function divided(changes: Scene[], leastRest: number): Scene[][] {
  const groups: Scene[][] = [];
  for (const change of changes) {
    const group = groups.at(-1);
    const rest = change.start - (group?.at(-1)!.start ?? -Infinity);
    if (rest > leastRest || change.start - group![0]!.start > LONGEST_SECONDS) groups.push([change]);
    else group!.push(change);
  }
  return groups;
}

/** The steps of a recording with no narration: bursts of change, parted by rests. `changes` are from `changesIn`. */
export function screenSteps(changes: Scene[], duration: number): Range[] {
  const withNews = changes.filter(({ appeared }) => appeared.length > 0);
  const groups = divided(withNews.length > 1 ? withNews : changes, GESTURE_SECONDS + Math.sqrt(duration) / 5);
  const starts = groups.map(([first]) => Math.max(0, first!.start - LEAD_SECONDS));
  return starts.map((start, n) => ({ start, end: starts[n + 1] ?? duration }));
}
