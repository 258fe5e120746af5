import type { ResultOf } from '../api/commands.ts';
import type { NumberedStep } from '../guide/hint.ts';
import { formatClock } from '../time/clock.ts';
import { printable, table } from './format.ts';

const rangeOf = ({ start, end }: NumberedStep) =>
  start === undefined ? '' : `${formatClock(start)}–${formatClock(end!)}`;
/** Those that its title does not name already. */
const controlsOf = ({ text, menus, shortcuts }: NumberedStep) =>
  [...menus, ...shortcuts].filter((control) => !text.includes(control)).join(', ');
const percent = (chance: number) => `${Math.round(100 * chance)}%`;

export function describeSteps({ steps }: ResultOf<'steps'>): string {
  if (steps.length === 0) return 'No steps were found.';
  return table(
    ['', 'Step', 'Time', 'Controls'],
    steps.map((step) => [step.number, step.text, rangeOf(step), controlsOf(step)]),
  );
}

function describeStep(step: NumberedStep): string {
  const facts = [rangeOf(step), controlsOf(step)].filter(Boolean).join('; ');
  return `${step.number}. ${step.text}${facts && ` (${facts})`}`;
}

export function describeHint({
  title,
  current,
  next,
  advice,
  why,
  confidence,
  alternatives,
}: ResultOf<'next'>) {
  if (!title) return why;
  const upcoming = (step: NumberedStep | null) =>
    step ? describeStep(step) : 'Done: that was the last step.';
  return [
    `Tutorial: ${title}`,
    `Now:      ${current ? describeStep(current) : 'Not begun'}`,
    `Next:     ${upcoming(next)}`,
    ...(advice ? [`          ${advice}`] : []),
    `Why:      ${why} ${percent(confidence)} sure.`,
    ...alternatives.map((other) => `Or next:  ${upcoming(other.next)} ${percent(other.confidence)}`),
  ]
    .map(printable)
    .join('\n');
}

export function describeShelf(shelf: ResultOf<'tutorials'>): string {
  if (shelf.length === 0) return 'The shelf is empty. Add a tutorial with: rushes tutorials add FILE';
  return table(
    ['', 'Tutorial', 'At step', 'File'],
    shelf.map(({ id, title, progress, file = '' }) => [id, title, progress.reached || '', file]),
  );
}

export function describeFound({ found, answer }: ResultOf<'findStep'>): string {
  const places = found.map(
    ({ tutorial, title, step }) => `${title} (${tutorial}), step ${describeStep(step)}`,
  );
  const lines = answer ? [answer.text, `From ${places[answer.index]}`, '', ...places] : places;
  return lines.map(printable).join('\n') || 'No tutorial shows that.';
}
