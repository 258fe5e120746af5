import { RushesError } from '../base/errors.ts';
import type { GuideProgress, Step } from '../base/steps.ts';
import type { Recording } from './recording.ts';
import { sentencesOf } from './titles.ts';
import { describeRange, linesIn } from './video-steps.ts';
import { writtenStep } from './written-guide.ts';
import type { StepEdit } from './schemas.ts';

const refuse = (message: string) => new RushesError('invalid-input', message);

function halvesOf(step: Step, recording: Recording | undefined, at: number | undefined): Step[] {
  const { start, end } = step;
  if (!recording || start === undefined || end === undefined) {
    const sentences = sentencesOf(step.detail);
    const cut = at ?? sentences.length >> 1;
    if (sentences.length < 2) throw refuse('This step is one sentence, so it cannot be split.');
    if (!Number.isInteger(cut) || cut < 1 || cut >= sentences.length)
      throw refuse(`Split this step after a sentence from 1 to ${sentences.length - 1}.`);
    return [sentences.slice(0, cut), sentences.slice(cut)].map((half) => writtenStep(half.join(' ')));
  }
  const lines = linesIn(recording, { start, end });
  const time = at ?? (lines.length > 1 ? lines[lines.length >> 1]!.start : (start + end) / 2);
  if (!(time > start && time < end))
    throw refuse(`Split this step between ${start.toFixed(1)} and ${end.toFixed(1)} seconds.`);
  return [describeRange(recording, { start, end: time }), describeRange(recording, { start: time, end })];
}

const joined = (first: Step, second: Step): Step => ({
  ...first,
  end: second.end,
  detail: `${first.detail} ${second.detail}`.trim(),
  menus: [...new Set([...first.menus, ...second.menus])],
  shortcuts: [...new Set([...first.shortcuts, ...second.shortcuts])],
});

/** The steps after an edit, with the user's progress still at the same place among them. */
export function applyEdit(
  { steps, recording }: { steps: Step[]; recording?: Recording },
  progress: GuideProgress,
  edit: StepEdit,
): { steps: Step[]; progress: GuideProgress } {
  const index = edit.step - 1;
  const step = steps[index];
  if (!step) throw refuse(`There is no step ${edit.step}: this tutorial has ${steps.length}.`);
  let [removed, added]: [number, Step[]] = [1, []];
  if (edit.kind === 'rename') added = [{ ...step, text: edit.text, renamed: true }];
  if (edit.kind === 'split') {
    const [first, second] = halvesOf(step, recording, edit.at);
    added = [{ ...first!, text: step.text, renamed: step.renamed }, second!];
  }
  if (edit.kind === 'merge') {
    if (!steps[index + 1]) throw refuse('The last step has none after it to merge with.');
    [removed, added] = [2, [joined(step, steps[index + 1]!)]];
  }
  const moved = (number: number) =>
    number >= index + removed ? number + added.length - removed : Math.min(number, index);
  const reached = moved(progress.reached);
  const isEdited = (number: number) => number > index && number <= index + removed;
  const skipped = progress.skipped
    .flatMap((number) => (isEdited(number) ? added.map((_, n) => edit.step + n) : moved(number)))
    .filter((number) => number <= reached);
  return {
    steps: steps.toSpliced(index, removed, ...added),
    progress: { reached, skipped: [...new Set(skipped)] },
  };
}
