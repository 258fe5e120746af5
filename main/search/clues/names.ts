import { sep } from 'node:path';
import type { FinderStore } from '../../library/finder.ts';
import { termsOfName } from '../../library/name-terms.ts';
import { type Clue, isMeaningful, type QueryWord, wordSet } from './query-words.ts';

/** What cameras, cards and operating systems write into paths. */
const BOILERPLATE = wordSet(`
  dcim img mvi mov mp vid pxl dsc dscf dscn gopr gopro gh gx dji apple canon eos msdcf pana fuji nikon
  private root xdroot avchd bdmv stream content xf xfvc bpav clpr media clip video movie footage untitled copy
  user home volume mnt desktop document download`);

/** The files with all these words' terms, unless that is every file. */
function filesNamed(finder: FinderStore, words: readonly QueryWord[]): number[] {
  const terms = words.flatMap(({ text }) => termsOfName(text));
  if (terms.every((term) => BOILERPLATE.has(term)) || /^[a-z]?$/.test(terms.join(''))) return [];
  const { size } = finder.listed();
  // A lone file's folders set it apart from nothing, but its own name still says what it is.
  const split = finder.named(terms, size > 1);
  // A name typed as it is written, "McKenzie", may be in lower case in the file's name.
  const ids = split.length > 0 || terms.length === 1 ? split : finder.named([terms.join('')], size > 1);
  return ids.length === size && size > 1 ? [] : ids;
}

/** Finds the words of a query in the names of files and of their folders. */
export function nameCluesIn(finder: FinderStore, words: readonly QueryWord[]): Clue[] {
  return words.flatMap((word, last): Clue[] => {
    if (word.key === '' || !isMeaningful(word)) return [];
    const clueFrom = (first: number): Clue[] => {
      const assetIds = words[first]?.key ? filesNamed(finder, words.slice(first, last + 1)) : [];
      return assetIds.length > 0 ? [{ kind: 'name', first, last, assetIds, certain: false }] : [];
    };
    if (!/^\d+$/.test(word.key)) return clueFrom(last);
    // Cameras count their files, so a number goes with its word ("take 3"), and a small one is nothing without.
    const withWord = clueFrom(last - 1);
    return withWord.length > 0 || word.key.length <= 2 ? withWord : clueFrom(last);
  });
}

/** The name of the file or else of the nearest folder, among `paths`, that holds one of `words`. */
export function nameHolding(paths: readonly string[], words: readonly QueryWord[]): string {
  const wanted = new Set(
    words.flatMap(({ text }) => [...termsOfName(text), ...termsOfName(text.toLowerCase())]),
  );
  const names = paths.flatMap((path) => path.split(sep).reverse());
  return names.find((name) => termsOfName(name).some((term) => wanted.has(term))) ?? names[0]!;
}
