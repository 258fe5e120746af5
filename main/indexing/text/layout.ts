import { boundsOf, type LineBox } from './boxes.ts';
import type { Line } from './line-tracking.ts';

const VALUE = /^(?=.*\d)[\w#./-]{1,6}$/;
const LABEL = /^\p{L}{3,12}[.:]?$/u;
/** How far a label may be from its value, in heights of the value's letters. */
const LABEL_REACH = 2;

export const isLabel = ({ text }: Line): boolean => LABEL.test(text);

/** Where a label's value would be, if it were up to four times the label's size. */
export function placeOfValue({ x, y, width, height }: LineBox): LineBox {
  return { x: x + 1.5 * height, y: y + 2 * height, width: width + 5 * height, height: 7 * height, slope: 0 };
}

/** Whether a label is close above a value or to its left. */
function isBeside(label: LineBox, value: LineBox): boolean {
  const [a, b] = [boundsOf(label), boundsOf(value)];
  const gap = Math.hypot(Math.max(0, b.left - a.right), Math.max(0, b.top - a.bottom));
  return a.top < value.y && a.left < b.right && gap < LABEL_REACH * value.height;
}

/** A number by itself, as in a slate's box, means something only with its label: "3" becomes "TAKE 3". */
function labelled(value: Line, labels: Line[]): Line {
  const distance = ({ box }: Line) => Math.hypot(box.x - value.box.x, box.y - value.box.y);
  const [label] = labels
    .filter(({ box }) => isBeside(box, value.box))
    .sort((a, b) => distance(a) - distance(b));
  return label ? { ...value, text: `${label.text} ${value.text}` } : value;
}

/** A screen's lines as a person reads them: from the top, from the left, each number with its label, and no stray digit. */
export function asRead(lines: Line[]): Line[] {
  const labels = lines.filter(isLabel);
  return lines
    .map((line) => (VALUE.test(line.text) ? labelled(line, labels) : line))
    .filter(({ text }) => text.length > 1)
    .sort(({ box: a }, { box: b }) =>
      Math.abs(a.y - b.y) < Math.min(a.height, b.height) / 2 ? a.x - b.x : a.y - b.y,
    );
}
