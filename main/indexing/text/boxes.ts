/** An upright rectangle, in pixels. Right and bottom are exclusive. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The rectangle around a line of text, which may slope. */
export interface LineBox {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Radians clockwise, about its centre at `x` and `y`. */
  slope: number;
}

export const areaOf = (box: Box): number =>
  Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);

export const common = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

const around = (a: Box, b: Box): Box => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

export const grown = (box: Box, x: number, y: number): Box => ({
  left: box.left - x,
  top: box.top - y,
  right: box.right + x,
  bottom: box.bottom + y,
});

/** The share of `box` that lies in `other`. */
export const shareIn = (box: Box, other: Box): number => areaOf(common(box, other)) / areaOf(box);

/** The whole pixels that a line covers in the picture halved `level` times. */
export function boundsOf({ x, y, width, height, slope }: LineBox, level = 0): Box {
  const [cos, sin, scale] = [Math.cos(slope), Math.abs(Math.sin(slope)), 2 ** level];
  const [across, down] = [(width * cos + height * sin) / 2, (width * sin + height * cos) / 2];
  return {
    left: Math.floor((x - across) / scale),
    top: Math.floor((y - down) / scale),
    right: Math.ceil((x + across) / scale),
    bottom: Math.ceil((y + down) / scale),
  };
}

/** A line's box without its margins above and below, where another line may be. */
export const lettersIn = (box: LineBox): LineBox => ({ ...box, height: 0.65 * box.height });

/** Whether a point is on a line's letters, or within `slack` of its ends. */
export function isOnLine(line: LineBox, x: number, y: number, slack = 0): boolean {
  const [cos, sin, dx, dy] = [Math.cos(line.slope), Math.sin(line.slope), x - line.x, y - line.y];
  return (
    Math.abs(dx * cos + dy * sin) <= line.width / 2 + slack &&
    Math.abs(dy * cos - dx * sin) <= lettersIn(line).height / 2
  );
}

/** Whether the first and last letters of `part` are both on `line`. */
export function isPartOf(part: LineBox, line: LineBox): boolean {
  const reach = Math.max(0, part.width - part.height) / 2;
  const [dx, dy] = [reach * Math.cos(part.slope), reach * Math.sin(part.slope)];
  return isOnLine(line, part.x - dx, part.y - dy) && isOnLine(line, part.x + dx, part.y + dy);
}

/** Replaces boxes that overlap with the one around them, until none do. */
export function joinOverlapping(boxes: Box[]): Box[] {
  const joined: Box[] = [];
  for (let box of boxes) {
    for (let at; (at = joined.findIndex((other) => areaOf(common(box, other)) > 0)) >= 0;)
      box = around(box, joined.splice(at, 1)[0]!);
    joined.push(box);
  }
  return joined;
}
