import { cosine } from '../../native-models/vectors.ts';
import type { Chapter } from '../base/media-info.ts';
import type { Step } from '../base/steps.ts';
import { formatClock } from '../time/clock.ts';
import { holdsTime, lengthOf, middleOf, type Range } from '../time/ranges.ts';
import { controlsIn } from './controls.ts';
import { blend, type Recording, type Scene } from './recording.ts';
import { changesIn, screenSteps } from './screen-steps.ts';
import { isSmallTalk, spokenSteps } from './spoken-steps.ts';
import { shortened, titleOfScenes, titleOfSpeech } from './titles.ts';
import { joinContractions } from './vocabulary.ts';

const NOT_A_STEP =
  /^\W*(intro(duction)?|outro|welcome|sponsor\w*( \w+)?|ad(vert\w*)?|credits|end ?screen|thanks.*)\W*$/i;
const UNNAMED_CHAPTER = /^(chapter|marker)?[\s\d:.]*$/i;
/** A longer chapter is divided further, where its narration has steps of its own. */
const LONGEST_CHAPTER_SECONDS = 120;
/** Neighbours whose words are this alike say one thing twice. */
const REPEAT = 0.93;
/** What changes on screen this soon after a step's last word is still its doing. */
const FOLLOW_THROUGH_SECONDS = 6;

const isMostlyIn = (range: Range) => (part: Range) => holdsTime(range, middleOf(part));
const startsIn = (range: Range) => (part: Range) => holdsTime(range, part.start);

export const linesIn = ({ lines }: Recording, range: Range) => lines.filter(isMostlyIn(range));

/** The step that a range of a recording shows. */
export function describeRange(
  recording: Recording,
  range: Range,
  changes = changesIn(recording.scenes),
): Step {
  const { start, end } = range;
  const lines = linesIn(recording, range).filter((line) => !isSmallTalk(line));
  const own = changes.filter(startsIn(range));
  const detail = joinContractions(lines.map(({ text }) => text).join(' '));
  const text = lines.length > 0 ? titleOfSpeech(lines) : titleOfScenes(own);
  const fullest = own.reduce<Scene | undefined>(
    (best, scene) => (scene.appeared.length >= (best?.appeared.length ?? 0) ? scene : best),
    undefined,
  );
  const shown = fullest ?? range;
  return {
    text: text ?? `Do as shown at ${formatClock(start)}`,
    detail,
    start,
    end,
    still: recording.scenes.length > 0 ? (shown.start + Math.min(shown.end, end)) / 2 : undefined,
    ...controlsIn(
      detail,
      own.map(({ appeared }) => appeared),
    ),
  };
}

function withoutRepeats(recording: Recording, ranges: Range[]): Range[] {
  const meaningOf = (range: Range) => blend(linesIn(recording, range).map(({ meaning }) => meaning));
  const kept: Range[] = [];
  for (const [n, range] of ranges.entries()) {
    if (n > 0 && cosine(meaningOf(ranges[n - 1]!), meaningOf(range)) > REPEAT) kept.at(-1)!.end = range.end;
    else kept.push({ ...range });
  }
  return kept;
}

/** People say what they will do and then do it, so a step runs on to the change that it makes. */
function followedThrough(ranges: Range[], changes: Scene[], duration: number): Range[] {
  return ranges.map(({ start, end }, n) => {
    const limit = Math.min(ranges[n + 1]?.start ?? duration, end + FOLLOW_THROUGH_SECONDS);
    const last = changes.findLast(startsIn({ start: end - 1, end: limit }));
    return { start, end: last ? Math.max(end, Math.min(limit, last.start + 1.5)) : end };
  });
}

/** Coarse to fine: chapters, then the narration, then what happens on screen. */
export function videoSteps(recording: Recording, chapters: Chapter[] = []): Step[] {
  const changes = changesIn(recording.scenes);
  const spoken = withoutRepeats(recording, spokenSteps(recording, changes));
  const found =
    spoken.length > 0
      ? followedThrough(spoken, changes, recording.duration)
      : screenSteps(changes, recording.duration);
  const describe = (range: Range) => describeRange(recording, range, changes);
  if (chapters.length < 2) return found.map(describe);
  return chapters
    .filter(({ title }) => !NOT_A_STEP.test(title))
    .flatMap((chapter) => {
      const within = lengthOf(chapter) > LONGEST_CHAPTER_SECONDS ? found.filter(isMostlyIn(chapter)) : [];
      const name = UNNAMED_CHAPTER.test(chapter.title) ? undefined : shortened(chapter.title);
      if (within.length < 2) return [{ ...describe(chapter), ...(name && { text: name }) }];
      return within
        .map(({ start, end }) =>
          describe({ start: Math.max(start, chapter.start), end: Math.min(end, chapter.end) }),
        )
        .map((step) => ({ ...step, text: name ? `${name}: ${step.text}` : step.text }));
    });
}
