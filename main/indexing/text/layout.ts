import { boundsOf, type LineBox } from './boxes.ts';
import type { Line } from './line-tracking.ts';

const VALUE = /^(?=.*\d)[\w#./-]{1,6}$/;
const LABEL = /^\p{L}{3,12}[.:]?$/u;
/** How far a label may be from its value, in heights of the value's letters. */
const LABEL_REACH = 2;

const isLabel = ({ text }: Line) => LABEL.test(text);
const isValue = ({ text }: Line) => VALUE.test(text);

/** If a line may be a label or a value, where its partner would be, and how high at the least. */
export function partnerOf(line: Line): { place: LineBox; height: number } | undefined {
  const { x, y, width, height } = line.box;
  if (isLabel(line))
    return {
      place: {
        x: x + 1.5 * height,
        y: y + 2 * height,
        width: width + 5 * height,
        height: 7 * height,
        slope: 0,
      },
      height,
    };
  if (isValue(line))
    return {
      place: { x, y: y - height / 2, width: width + 3 * height, height: 2.5 * height, slope: 0 },
      height: height / 2.5,
    };
  return undefined;
}

/** The gap between a value and a label that is above it or to its left. */
function gapBetween(label: Line, value: Line): number {
  const [a, b] = [boundsOf(label.box), boundsOf(value.box)];
  if (a.top > value.box.y || a.left > b.right) return Infinity;
  return (
    Math.hypot(Math.max(0, b.left - a.right), Math.max(0, b.top - a.bottom)) +
    Math.max(0, a.left - b.left) / 4
  );
}

/** A number by itself, as in a slate's box, means something only with its label: "3" becomes "TAKE 3". */
function labelled(value: Line, labels: Line[]): Line {
  let nearest = { gap: LABEL_REACH * value.box.height, text: value.text };
  for (const label of labels) {
    const gap = gapBetween(label, value);
    if (gap < nearest.gap) nearest = { gap, text: `${label.text} ${value.text}` };
  }
  return { ...value, text: nearest.text };
}

/** A screen's lines as a person reads them: from the top, from the left, and each number with its label. */
export function asRead(lines: Line[]): Line[] {
  const labels = lines.filter(isLabel);
  return lines
    .map((line) => (isValue(line) ? labelled(line, labels) : line))
    .sort(({ box: a }, { box: b }) =>
      Math.abs(a.y - b.y) < Math.min(a.height, b.height) / 2 ? a.x - b.x : a.y - b.y,
    );
}
