import { termsOf } from '../library/terms.ts';
import { isCommonWord } from '../search/words.ts';
import { figuresIn, isAmong } from './numbers.ts';
import { sharedWording, stemsOf } from './wording.ts';

// What a model that judges by meaning lets slip: names, numbers, negation and causes.

const NEGATION =
  /(?<![\p{L}-])(not(?! only| just)|no(?![,.])|never|nobody|none|nothing|neither|cannot|without|\p{L}+n['’]t|nicht|kein\p{L}*|nie|ne|pas|jamais|nunca|nadie|não|non|niet|geen|не|нет)(?![\p{L}-])|[不没未]|ない|ません/iu;
const CAUSE =
  /\b(because|caus(e[sd]?|ing)|due to|owing to|thanks to|(led|leads?|leading) to|result(s|ed|ing)? (of|in|from)|as a result|therefore|trigger(s|ed)|blame[ds]?)\b/i;

/** What is said, thought, decided or yet to come. */
const UNSEEN =
  /\b(will|would|should|must|may|might|could|never|always|first|last|only|most|best|worst|ago|yesterday|tomorrow|own(s|ed|er)|(sa(y|ys|id)|t(ell|ells|old)|th(ink|inks|ought)|kn(ow|ows|ew)|(believ|decid|agre|promis|announc|vot|hop|refus|approv|increas|decreas)(e|es|ed)|(want|plan|claim|report|expect|admit|cost|fear)(s|ed|ned|ted)?))\b/i;

/** Whether a picture alone could show that this is so. */
export const couldBeSeen = (claim: string): boolean =>
  namesIn(claim).length + figuresIn(claim).length === 0 &&
  ![NEGATION, CAUSE, UNSEEN].some((words) => words.test(claim));

export const isNegated = (text: string): boolean => NEGATION.test(text);

/** The same words, negated in one. By meaning, such a pair is often far apart. */
export const seemsToDeny = (one: string, other: string): boolean =>
  isNegated(one) !== isNegated(other) && sharedWording(one, other) >= 0.5;

/** Capitalised words, and so days and months too. A sentence's first word counts only before another. */
export function namesIn(text: string): string[] {
  const words = [...`.${text}`.matchAll(/(?<opens>[.?!:"“][^\p{L}\p{N}]*)?(?<word>[\p{L}\p{M}]+)/gu)].map(
    ({ groups }) => ({ opens: groups!.opens !== undefined, word: groups!.word! }),
  );
  const isCapital = (word = '') => /^\p{Lu}./u.test(word) && !isCommonWord(word.toLowerCase());
  // A title card has capitals throughout.
  if (!/\p{Ll}/u.test(text)) return [];
  return words
    .filter(
      ({ opens, word }, n) =>
        isCapital(word) && (!opens || /^\p{Lu}+$/u.test(word) || isCapital(words[n + 1]?.word)),
    )
    .map(({ word }) => word);
}

/** The names in `claim` that `evidence` has neither in full nor as initials. */
export function namesBeyond(claim: string, evidence: string): string[] {
  const names = namesIn(claim);
  if (names.length === 0) return [];
  const stems = stemsOf(evidence);
  const initials = namesIn(evidence).reduce((all, name) => all + name[0]!, '');
  const known = (name: string) =>
    [name, `${name}s`].some((form) => stemsOf(form).isSubsetOf(stems)) ||
    (termsOf(name)[0]!.length > 1 && initials.includes(name));
  return [...new Set(names.filter((name) => !known(name)))];
}

export function numbersBeyond(claim: string, evidence: string): string[] {
  const stated = figuresIn(evidence);
  return figuresIn(claim)
    .filter((figure) => !isAmong(figure, stated))
    .map(({ value }) => String(value));
}

/** Whether `merged` has a name, number, date or cause that `sources` has not. */
export const addsParticulars = (merged: string, sources: string): boolean =>
  namesBeyond(merged, sources).length + numbersBeyond(merged, sources).length > 0 ||
  (CAUSE.test(merged) && !CAUSE.test(sources));
