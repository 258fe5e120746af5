import Table from 'cli-table3';

/** Users' text with its control characters replaced, so that a file name cannot drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const NO_BORDERS = Object.fromEntries(
  ['top', 'bottom', 'left', 'right', 'mid']
    .flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`])
    .map((part) => [part, '']),
);

export function table(head: string[], rows: (string | number)[][]): string {
  const layout = new Table({
    head,
    chars: { ...NO_BORDERS, middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  for (const row of rows) layout.push(row.map((cell) => printable(String(cell))));
  return layout.toString().replace(/ +$/gm, '');
}
