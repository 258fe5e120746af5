import type { Evidence } from '../../base/evidence.ts';
import { shapesOf } from '../../library/letter-shapes.ts';
import type { Range } from '../../time/ranges.ts';
import type { Line } from './line-tracking.ts';

interface Row extends Range {
  /** The surest of the line's readings. */
  best: Line;
  latest: Line;
}

/** Equal for two readings of one line, which differ in spaces and look-alike letters, but never in a number. */
const identityOf = (text: string) => `${shapesOf(text).join('')} ${text.match(/\b\d+\b/g)?.join() ?? ''}`;

/** Turns what is on screen in each frame into one row for each stay of each line. */
export class LineLog {
  readonly #rows: Row[] = [];
  readonly #identities = new Map<string, string>();
  #open = new Map<string, Row>();

  /** `timeOf` says when, since the last frame, a line came or went. */
  record(lines: Line[], timeOf: (line: Line, edge: keyof Range) => number): void {
    const open = new Map<string, Row>();
    for (const line of lines) {
      if (!this.#identities.has(line.text)) this.#identities.set(line.text, identityOf(line.text));
      const identity = this.#identities.get(line.text)!;
      let row = open.get(identity) ?? this.#open.get(identity);
      if (!row)
        this.#rows.push((row = { start: timeOf(line, 'start'), end: Infinity, best: line, latest: line }));
      if (line.confidence > row.best.confidence) row.best = line;
      row.latest = line;
      open.set(identity, row);
    }
    for (const [identity, row] of this.#open) if (!open.has(identity)) row.end = timeOf(row.latest, 'end');
    this.#open = open;
  }

  /** The rows in order of their start. What is still on screen stays until `end`. */
  evidence(end: number): Evidence[] {
    return this.#rows
      .map((row) => ({ start: row.start, end: Math.min(row.end, end), text: row.best.text }))
      .sort((a, b) => a.start - b.start);
  }
}
