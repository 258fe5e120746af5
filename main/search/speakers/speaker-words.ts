import { termsOf } from '../../library/terms.ts';
import { isCommonWord } from '../words.ts';

/**
 * What a query asks of someone who speaks in the footage:
 * - `turns`: wherever they speak. "Maria".
 * - `says`: where they say something. "Maria talks about the harbour".
 * - `asked`: the same as a question, whose answer may take in what others say around it.
 * - `during`: what is seen or heard while they speak. "Maria in the kitchen", "close-up of Maria".
 */
export interface SpeakerQuery {
  form: 'turns' | 'says' | 'asked' | 'during';
  /** Everyone whom the words may mean. */
  names: string[];
  subject: string;
}

const TALKS = String.raw`(?:is )?(?:talk(?:s|ing|ed)?|speak(?:s|ing)?|spoke)`;
const SAYS = String.raw`(?:${TALKS} (?:about|of|on)|(?:is )?(?:say(?:s|ing)?|said|mention(?:s|ing|ed)?|explain(?:s|ing|ed)?|discuss(?:es|ing|ed)?|describ(?:es?|ing|ed))(?: about| that)?)`;

/** What stands before the name and after it. A group holds the subject. */
const FORMS = (
  [
    ['turns', '(?:(?:where|when) )?', String.raw`(?: ${TALKS}|['’]s (?:lines|voice|interview))?`],
    ['says', '(?:(?:where|when) )?', String.raw` ${SAYS}:? (.+)`],
    ['says', '', String.raw`(?: about |: )(.+)`],
    ['says', '(?:where|when) (?:does|did) ', String.raw` ${SAYS} (.+?)\??`],
    ['asked', 'what (?:does|did) ', String.raw` (?:say|think) (?:about|of|on) (.+?)\??`],
    ['during', '', String.raw`,? (?:is )?(.+)`],
    ['during', '(.+) (?:of|on|with|while|as) ', `(?: ${TALKS})?`],
  ] satisfies [SpeakerQuery['form'], string, string][]
).map(([form, before, after]) => ({
  form,
  before: new RegExp(`^${before}$`, 'iu'),
  after: new RegExp(`^${after}$`, 'iu'),
}));

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const LONGEST_NAME_WORDS = 5;
const keyOf = (text: string) => termsOf(text).join(' ');

/** From each way of calling someone, which is their whole name or its first or last word, to whom it may mean. */
export function aliasesOf(names: string[]): Map<string, string[]> {
  const whole = Map.groupBy(names, keyOf);
  const parts = names.flatMap((name) => {
    const terms = termsOf(name);
    const ends = terms.length > 1 ? [terms[0]!, terms.at(-1)!] : [];
    return ends.filter((term) => term.length > 2 && !isCommonWord(term)).map((term) => ({ term, name }));
  });
  const byPart = [...Map.groupBy(parts, ({ term }) => term)].map(
    ([term, own]) => [term, own.map(({ name }) => name)] as const,
  );
  return new Map([...byPart, ...whole]);
}

export function readSpeakerWords(text: string, aliases: Map<string, string[]>): SpeakerQuery | undefined {
  const query = text.trim().replace(/[.!]+$/, '');
  const words = [...query.matchAll(WORD)];
  for (const [n, first] of words.entries()) {
    for (const last of words.slice(n, n + LONGEST_NAME_WORDS).reverse()) {
      const end = last.index + last[0].length;
      const names = aliases.get(keyOf(query.slice(first.index, end)));
      if (!names) continue;
      for (const { form, before, after } of FORMS) {
        const [head, tail] = [before.exec(query.slice(0, first.index)), after.exec(query.slice(end))];
        if (head && tail) return { form, names, subject: head[1] ?? tail[1] ?? '' };
      }
    }
  }
  return undefined;
}
