import { termsOf } from '../library/terms.ts';
import { isCommonWord } from '../search/words.ts';

/** Enough for "slices", "sliced" and "slicing" to meet. */
function stemOf(term: string): string {
  const bare = term.length > 3 ? term.replace(/(ing|ed|es|s)$/, '') : term;
  return bare.length > 2 ? bare.replace(/[eiy]$/, '').replace(/(\p{L})\1$/u, '$1') : bare;
}

/** Some recognisers set "'ll" and "'re" apart from their word. */
export const joinContractions = (text: string): string =>
  text.replace(/ (?=(['’](s|re|ll|ve|m|d)|n['’]t)\b)/g, '');

/** A shelf uses a few thousand terms over and over. Keeping these in order of use would cost as much as stemming. */
const knownStems = new Map<string, string>();
const MOST_KNOWN = 100_000;

/** Empty for a term that says nothing of a subject. */
function tellingStemOf(term: string): string {
  let stem = knownStems.get(term);
  if (stem === undefined) {
    if (knownStems.size === MOST_KNOWN) knownStems.clear();
    knownStems.set(term, (stem = isCommonWord(term) || /^[a-z0-9]$/.test(term) ? '' : stemOf(term)));
  }
  return stem;
}

/** The stems of the words that say what a text is about. */
export function stemsOf(text: string): Set<string> {
  const stems = new Set<string>();
  for (const term of termsOf(joinContractions(text))) {
    const stem = tellingStemOf(term);
    if (stem) stems.add(stem);
  }
  return stems;
}

export const ACTION_VERBS =
  `add adjust align apply attach bake beat blend boil bring brush change check choose chop
  click close combine connect convert cook copy cover create crop cut delete dip disable drag drain draw drop
  duplicate enable enter export fill flip fold fry grab grate heat hit hold import insert lay lift load lower mark
  mix move open paint paste peel pick place pour press pull push put raise remove rename render replace resize roll
  rotate rub save screw scroll season select serve set slice slide spread sprinkle stir switch take tap throw tick
  toggle toss trim turn type uncheck wash whisk wrap zoom`.split(/\s+/);

export const ACTION_STEMS = new Set(ACTION_VERBS.map(stemOf));

/** Talk of these marks work in a program, whose steps run longer than those of work with the hands. */
export const SOFTWARE_STEMS = stemsOf(
  'click menu panel button tool select drag keyboard dialog window tab slider icon layer cursor timeline',
);
