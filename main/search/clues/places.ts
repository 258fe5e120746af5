import type { Spot } from '../../library/finder.ts';
import { keyOf } from '../../library/name-terms.ts';
import type { Place } from './gazetteer.ts';
import { addTo } from './postings.ts';
import { type Clue, followsPreposition, isCapitalised, isMeaningful, type QueryWord } from './query-words.ts';

const LONGEST_NAME_WORDS = 6;

const placeKey = (key: string) => key.replace(/\b(saint|sankt)\b/g, 'st');

export interface PlaceClue extends Clue {
  name: string;
  prominent: boolean;
}

/** Finds the places that a query names, and the files that were shot there. */
export class PlaceLookup {
  readonly #byName = new Map<string, Place[]>();
  /** For each place, the files at each spot in it. */
  readonly #footage = new Map<Place, number[][]>();

  /** Reads the list of places only if some file has a position. */
  static async of(spots: readonly Spot[]): Promise<PlaceLookup> {
    const lookup = new PlaceLookup();
    if (spots.length === 0) return lookup;

    const { LARGE_PLACES, placesAt } = await import('./gazetteer.ts');
    for (const { latitude, longitude, assetIds } of spots)
      for (const place of placesAt(latitude, longitude)) addTo(lookup.#footage, place, assetIds);
    // Long names are known even without footage, so that "New Mexico" is not taken for Mexico.
    const longNamed = LARGE_PLACES.filter(({ names }) => names[0]!.includes(' '));
    for (const place of new Set([...lookup.#footage.keys(), ...longNamed]))
      for (const name of new Set(place.names)) addTo(lookup.#byName, placeKey(keyOf(name)), place);
    return lookup;
  }

  #clueAt(words: readonly QueryWord[], first: number): PlaceClue | undefined {
    for (let last = Math.min(first + LONGEST_NAME_WORDS, words.length) - 1; last >= first; last--) {
      const run = words.slice(first, last + 1);
      const named = this.#byName.get(placeKey(run.map(({ key }) => key).join(' ')));
      if (!named || !run.some(isMeaningful)) continue;
      const prominent = named.some((place) => place.prominent && this.#footage.has(place));
      const shown = named.find((place) => this.#footage.has(place)) ?? named[0]!;
      return {
        kind: 'place',
        first,
        last,
        assetIds: [...new Set(named.flatMap((place) => this.#footage.get(place) ?? []))].flat(),
        certain: followsPreposition(words, first)
          ? prominent || /^\p{Lu}/u.test(run[0]!.text)
          : isCapitalised(words, first),
        name: shown.names[0]!,
        prominent,
      };
    }
    return undefined;
  }

  cluesIn(words: readonly QueryWord[]): PlaceClue[] {
    const clues: PlaceClue[] = [];
    for (let at = 0; at < words.length && this.#byName.size > 0; at++) {
      const clue = this.#clueAt(words, at);
      if (!clue) continue;
      clues.push(clue);
      at = clue.last;
    }
    return clues;
  }
}
