import { homedir } from 'node:os';
import { sep } from 'node:path';
import { termsOf } from './terms.ts';

/** Letters that have no accent to take off, as people type them on an English keyboard. */
const PLAIN_LETTERS: Record<string, string> = {
  ø: 'o',
  ł: 'l',
  ı: 'i',
  đ: 'd',
  ð: 'd',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
};

/** Where words meet without a separator: beachDay, BBCNews, take3, 3rd. */
const SEAMS =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/gu;
const HOME = homedir() + sep;

/** As the names of files and places are compared. */
export const keyOf = (text: string): string =>
  termsOf(text)
    .join(' ')
    .replace(/[øłıđðßæœ]/g, (letter) => PLAIN_LETTERS[letter]!);

/** The terms of a name, with no leading zeros and in the singular. */
export function termsOfName(name: string): string[] {
  return keyOf(name.replace(SEAMS, ' '))
    .replace(/\b0+(?=\d)|(?<=[a-z]{2}[a-rt-z])s\b/g, '')
    .split(' ')
    .filter(Boolean);
}

export const termsOfFile = (path: string): string =>
  termsOfName(path.slice(path.lastIndexOf(sep) + 1).replace(/\.\w+$/, '')).join(' ');

export const termsOfFolders = (path: string): string =>
  termsOfName(path.slice(path.startsWith(HOME) ? HOME.length : 0, path.lastIndexOf(sep) + 1)).join(' ');
