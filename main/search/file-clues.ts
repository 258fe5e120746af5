import { keptWhile } from '../base/kept.ts';
import type { Asset } from '../library/assets.ts';
import type { FinderStore } from '../library/finder.ts';
import { dateCluesIn } from './clues/dates.ts';
import { nameCluesIn, nameHolding } from './clues/names.ts';
import { type PlaceClue, PlaceLookup } from './clues/places.ts';
import { addTo, intersect } from './clues/postings.ts';
import {
  type Clue,
  isMeaningful,
  type QueryWord,
  restOf,
  wordsOf,
  wordsTakenBy,
} from './clues/query-words.ts';
import type { Scope } from './hit.ts';
import type { Reason } from './moment.ts';

/** Some of a query's words are true of these files as a whole, and `rest` is what to look for in them. */
interface Reading {
  assets: ReadonlySet<number>;
  /** Empty when the query asks for nothing more. */
  rest: string;
}

export interface QueryClues {
  /** Set if the query names a place or a date of some footage. `assets` may be empty: nothing is from there and then. */
  shoot?: Reading & {
    /** False if the words may well mean something else ("nice view"), so that the whole query is also worth a search. */
    certain: boolean;
  };
  /** Files whose names hold words of the query, those with the most first. A file is in one group at most. */
  names: (Reading & {
    /** How much of the query these files' names, places and dates account for, up to 1. */
    share: number;
  })[];
  /** Each covers the whole file. */
  reasonsOf: (asset: Asset) => Reason[];
}

/** Each clue is one bit of a file's mask. */
const MOST_CLUES = 30;
/** Words past this many are no clues, which bounds the cost of a pasted page. */
const MOST_WORDS = 64;

/** "Lisbon, Portugal" is where both hold, but "Lisbon and Porto" is where either does. */
function satisfying(clues: readonly Clue[]): readonly number[] {
  const lists = clues.map(({ assetIds }) => assetIds);
  const common = intersect(lists);
  return common.length > 0 ? common : lists.flat();
}

function shootReading(
  query: string,
  words: QueryWord[],
  places: PlaceClue[],
  dates: Clue[],
): QueryClues['shoot'] {
  const clues = [...places, ...dates];
  if (clues.length === 0) return undefined;
  const rest = restOf(query, words, wordsTakenBy(words, clues));
  const startsWithCapital = ({ first }: Clue) => /^\p{Lu}/u.test(words[first]!.text);
  // A word vouches for itself when nothing else is asked, and so does a place next to a date.
  const isCertain = (clue: Clue | PlaceClue) => {
    if (clue.certain) return true;
    if ('prominent' in clue && !clue.prominent && !startsWithCapital(clue) && clues.length === 1)
      return false;
    return (
      rest === '' || clues.some((other) => other.first === clue.last + 1 || other.last === clue.first - 1)
    );
  };
  const assetsOf = (chosen: Clue[]) =>
    intersect([...Map.groupBy(chosen, ({ kind }) => kind).values()].map(satisfying));
  const sure = clues.filter(isCertain);
  // A doubtful clue joins the sure ones only if it agrees with them, which "nice view in Lisbon" does not.
  const agrees = (clue: Clue) => intersect([assetsOf(sure), clue.assetIds]).length > 0;
  const chosen = clues.filter((clue) => sure.length === 0 || sure.includes(clue) || agrees(clue));
  return {
    assets: new Set(assetsOf(chosen)),
    rest: restOf(query, words, wordsTakenBy(words, chosen)),
    certain: sure.length > 0,
  };
}

function reasonsOf(
  { media, paths }: Asset,
  words: readonly QueryWord[],
  clues: (Clue | PlaceClue)[],
): Reason[] {
  const texts = {
    place: () => clues.flatMap((clue) => ('name' in clue ? clue.name : [])).join(', '),
    date: () => media.shoot!.date!.slice(0, 10),
    name: () =>
      nameHolding(
        paths,
        clues.flatMap(({ kind, first, last }) => (kind === 'name' ? words.slice(first, last + 1) : [])),
      ),
  };
  return [...new Set(clues.map(({ kind }) => kind))].map((kind) => ({
    kind,
    start: 0,
    end: media.duration,
    text: texts[kind](),
  }));
}

/** What queries say about whole files: their names, and where and when they were shot. */
export class FileClues {
  readonly #finder: FinderStore;
  readonly #days: FinderStore['days'];
  readonly #places: () => Promise<PlaceLookup>;

  constructor(finder: FinderStore) {
    this.#finder = finder;
    this.#days = keptWhile(finder.listed, () => finder.days());
    this.#places = keptWhile(finder.listed, () => PlaceLookup.of(finder.spots()));
  }

  /** Only clues that hold for some file in `scope` count: "reading" is no place unless footage is from Reading. */
  async read(query: string, scope: Scope): Promise<QueryClues> {
    const words = wordsOf(query);
    const opening = words.slice(0, MOST_WORDS);
    const holding = <Kind extends Clue>(clues: Kind[]) =>
      clues
        .map((clue) => (scope ? { ...clue, assetIds: clue.assetIds.filter((id) => scope.has(id)) } : clue))
        .filter(({ assetIds }) => assetIds.length > 0);
    const places = holding((await this.#places()).cluesIn(opening));
    const dates = holding(dateCluesIn(this.#days, query, opening));
    const clues = [...places, ...dates, ...holding(nameCluesIn(this.#finder, opening))].slice(0, MOST_CLUES);

    const masks = new Map<number, number>();
    for (const [bit, { assetIds }] of clues.entries())
      for (const id of assetIds) masks.set(id, (masks.get(id) ?? 0) | (1 << bit));
    const cluesOf = (mask: number) => clues.filter((_, bit) => mask & (1 << bit));

    const nameBits = clues.reduce((bits, { kind }, bit) => (kind === 'name' ? bits | (1 << bit) : bits), 0);
    const groups = new Map<number, number[]>();
    for (const [id, mask] of masks) if (mask & nameBits) addTo(groups, mask, id);
    const meaningful = [...words.keys()].filter((at) => isMeaningful(words[at]!));
    const names = [...groups].map(([mask, ids]) => {
      const taken = wordsTakenBy(words, cluesOf(mask));
      const share = meaningful.filter((at) => taken.has(at)).length / meaningful.length;
      return { assets: new Set(ids), rest: restOf(query, words, taken), share };
    });

    return {
      shoot: shootReading(query, words, places, dates),
      names: names.sort((a, b) => b.share - a.share),
      reasonsOf: (asset) => reasonsOf(asset, words, cluesOf(masks.get(asset.id) ?? 0)),
    };
  }
}
