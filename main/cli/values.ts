// Readers of what is typed after an option. Commander names the option in front of their errors.
import { InvalidArgumentError } from 'commander';

const NUMBER = String.raw`(\d+(?:\.\d*)?|\.\d+)`;
const LENGTH_FORMS = [
  new RegExp(`^(?=.)(?:${NUMBER} ?h ?)?(?:${NUMBER} ?m(?:in)? ?)?(?:${NUMBER} ?s(?:ec)?)?$`, 'i'),
  new RegExp(`^()()${NUMBER}$`),
  /^(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]\d(?:\.\d+)?)$/,
];

/** A length, or a time from a file's first frame. */
export function parseSeconds(text: string): number {
  const parts = LENGTH_FORMS.map((form) => form.exec(text.trim())).find(Boolean);
  if (!parts) throw new InvalidArgumentError('Give seconds (90), a clock time (1:30) or units (1m30s, 2h).');
  return parts.slice(1).reduce((total, part) => total * 60 + Number(part ?? 0), 0);
}

export function parseWhole(text: string): number {
  if (!/^0*[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number, from 1.');
  return Number(text);
}

export function parseSize(text: string): { width: number; height: number } {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Give a size, such as 1920x1080.');
  return { width: Number(width), height: Number(height) };
}

export const parseList = (text: string): string[] => text.split(',').map((name) => name.trim());
