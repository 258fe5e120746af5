import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { Listing } from '../../library/overview.ts';
import { addTo, intersect } from './postings.ts';
import { type Clue, isMeaningful, keyOf, type QueryWord, wordSet } from './query-words.ts';

/** What cameras, cards and operating systems write into paths. */
const BOILERPLATE = wordSet(`
  dcim img mvi mov mp vid pxl dsc dscf dscn gopr gopro gh gx dji apple canon eos msdcf pana fuji nikon
  private root xdroot avchd bdmv stream content xf xfvc bpav clpr media clip video movie footage untitled copy
  user home volume mnt desktop document download`);

/** Where words meet without a separator: beachDay, BBCNews, take3, 3rd. */
const SEAMS =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/gu;

/** The terms of a name, with no leading zeros and in the singular. */
function termsOfName(name: string): string[] {
  return keyOf(name.replace(SEAMS, ' '))
    .replace(/\b0+(?=\d)|(?<=[a-z]{2}[a-rt-z])s\b/g, '')
    .split(' ')
    .filter(Boolean);
}

/** Finds the words of a query in the names of files and of their folders. */
export class NameLookup {
  readonly #byTerm = new Map<string, number[]>();
  /** For each term, the files of each folder whose path has it. */
  readonly #byFolderTerm = new Map<string, number[][]>();
  readonly #assetCount: number;

  constructor(assets: readonly Listing[]) {
    this.#assetCount = assets.length;
    const byFolder = new Map<string, number[]>();
    for (const { id, paths } of assets) {
      for (const path of paths) {
        const nameAt = path.lastIndexOf(sep) + 1;
        // A lone file's folders set it apart from nothing, but its own name still says what it is.
        if (assets.length > 1) addTo(byFolder, path.slice(0, nameAt), id);
        for (const term of termsOfName(path.slice(nameAt).replace(/\.\w+$/, '')))
          addTo(this.#byTerm, term, id);
      }
    }
    const home = homedir() + sep;
    for (const [folder, ids] of byFolder)
      for (const term of termsOfName(folder.startsWith(home) ? folder.slice(home.length) : folder))
        addTo(this.#byFolderTerm, term, ids);
  }

  /** A term's folders are joined to its files when it is first asked for. */
  #withTerm(term: string): readonly number[] {
    const inFolders = this.#byFolderTerm.get(term);
    if (inFolders) this.#byTerm.set(term, [...new Set([this.#byTerm.get(term) ?? [], ...inFolders].flat())]);
    this.#byFolderTerm.delete(term);
    return this.#byTerm.get(term) ?? [];
  }

  /** The files with all these words' terms, unless that is every file. */
  #named(words: readonly QueryWord[]): readonly number[] {
    const terms = words.flatMap(({ text }) => termsOfName(text));
    if (terms.every((term) => BOILERPLATE.has(term)) || /^[a-z]?$/.test(terms.join(''))) return [];
    const split = intersect(terms.map((term) => this.#withTerm(term)));
    // A name typed as it is written, "McKenzie", may be in lower case in the file's name.
    const ids = split.length > 0 ? split : this.#withTerm(terms.join(''));
    return ids.length === this.#assetCount && ids.length > 1 ? [] : ids;
  }

  cluesIn(words: readonly QueryWord[]): Clue[] {
    return words.flatMap((word, last): Clue[] => {
      if (word.key === '' || !isMeaningful(word)) return [];
      const clueFrom = (first: number): Clue[] => {
        const assetIds = words[first]?.key ? this.#named(words.slice(first, last + 1)) : [];
        return assetIds.length > 0 ? [{ kind: 'name', first, last, assetIds, certain: false }] : [];
      };
      if (!/^\d+$/.test(word.key)) return clueFrom(last);
      // Cameras count their files, so a number goes with its word ("take 3"), and a small one is nothing without.
      const withWord = clueFrom(last - 1);
      return withWord.length > 0 || word.key.length <= 2 ? withWord : clueFrom(last);
    });
  }
}

/** The name of the file or else of the nearest folder, among `paths`, that holds one of `words`. */
export function nameHolding(paths: readonly string[], words: readonly QueryWord[]): string {
  const wanted = new Set(
    words.flatMap(({ text }) => [...termsOfName(text), ...termsOfName(text.toLowerCase())]),
  );
  const names = paths.flatMap((path) => path.split(sep).reverse());
  return names.find((name) => termsOfName(name).some((term) => wanted.has(term))) ?? names[0]!;
}
