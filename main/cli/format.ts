import stringWidth from 'string-width';

/** Users' text with its control characters replaced, so that a file name cannot drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Columns as wide as their widest cell on a terminal. Table libraries take minutes over a large library's rows. */
export function table(head: string[], rows: (string | number)[][]): string {
  // A long table repeats most of its cells, and all but plain ASCII is slow to measure.
  const measured = new Map<string | number, { text: string; width: number }>();
  const measure = (cell: string | number) => {
    if (!measured.has(cell)) {
      const text = printable(String(cell));
      measured.set(cell, { text, width: stringWidth(text) });
    }
    return measured.get(cell)!;
  };
  const lines = [head, ...rows].filter((row) => row.length > 0).map((row) => row.map(measure));
  const widths: number[] = [];
  for (const cells of lines)
    for (const [n, { width }] of cells.entries()) widths[n] = Math.max(widths[n] ?? 0, width);
  return lines
    .map((cells) =>
      cells
        .map(({ text, width }, n) => text + ' '.repeat(widths[n]! - width))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
