import type { Channel } from '../base/evidence.ts';
import { termsOf } from '../library/terms.ts';

/** One thing that must hold of a moment. */
export interface Part {
  text: string;
  /** The words were in quotation marks. */
  exact: boolean;
  /** The channel that the wording names, if it names one. */
  channel?: Channel;
  /** The whole wording, if it could also be the description of a picture: "a man talks about cars". */
  caption?: string;
}

const QUOTED = /["“„«「『]([^"“”„«»「」『』]+)["”“»」』]/gu;
/** A clause of its own may follow these. Whether it does is told by what it says. */
const JOINTS =
  /,?\s+(?:while|whilst|as|when|and|with|over|to|amid|accompanied by|plus)\s+|\s*[;+]\s*|,\s+/giu;

const LISTENER = String.raw`(?:(?:you|we|i|one)\s+)?(?:can\s+)?hear(?:ing)?`;
const SPEAKER = String.raw`(?:someone|somebody|anyone|he|she|they|people|(?:a|the)\s+(?:man|woman|person|speaker|narrator|voice))`;
const WRITING = String.raw`(?:on-?\s?screen\s+)?(?:text|sign|title|caption|slate|slide|label|lower third)`;

/** Wordings that name a channel. What the group captures is the thing to look for. */
const CUES: [RegExp, Channel][] = (
  [
    [String.raw`(?:an?\s+|the\s+)?(?:sounds?|noises?|audio)\s+(?:of|from)\s+(.+)`, 'sound'],
    [String.raw`${LISTENER}\s+(?:the\s+sounds?\s+of\s+)?(.+)`, 'sound'],
    [
      String.raw`((?:\S+\s+){0,4}?\S+)\s+(?:can be heard|(?:is|are) (?:heard|audible)|sounds?|sound effects?|sfx|noises?|audio)(?:\s+in the background)?`,
      'sound',
    ],
    [
      String.raw`(?:(?:an?|the)\s+)?${WRITING}\s+(?:(?:that|which)\s+)?(?:says?|saying|reads?|reading|shows?|showing)\b:?\s*(.*)`,
      'text',
    ],
    [
      String.raw`(?:the\s+(?:words?|name|text)\s+)?(.*?)\s*(?:is\s+)?(?:written|printed)(?:\s+on(?:\s+the)?\s+screen)?`,
      'text',
    ],
    [
      String.raw`(?:(?:where|when)\s+)?${SPEAKER}\s+(?:says?|said|saying|mentions?|mentioned)\b:?\s*(.*)`,
      'speech',
    ],
    [
      String.raw`(?:(?:where|when)\s+)?${SPEAKER}\s+(?:(?:talks?|speaks?|talked) about|explains?|discuss(?:es)?)\s+(.+)`,
      'speech',
    ],
    [String.raw`(?:an?\s+|the\s+)?(?:shots?|footage|b-?roll)\s+(?:of|showing|with)\s+(.+)`, 'picture'],
  ] satisfies [string, Channel][]
).map(([pattern, channel]) => [new RegExp(`^${pattern}$`, 'iu'), channel]);

const NAMES_A_PERSON = /^(?:(?:an?|the)\s+)?(?:man|woman|person|people)\b/i;

/** The text as one part, less any wording that only names its channel. */
export function toPart(text: string): Part {
  const plain = text.trim().replace(/[.!,]+$/, '');
  for (const [cue, channel] of CUES) {
    const rest = cue.exec(plain)?.[1];
    if (rest !== undefined)
      return { text: rest, exact: false, channel, caption: NAMES_A_PERSON.test(plain) ? plain : undefined };
  }
  return { text: plain, exact: false };
}

/** Takes out the quoted phrases. Wording just before one, such as "a sign that says", names its channel. */
export function splitQuotes(query: string): { phrases: Part[]; rest: string } {
  const phrases: Part[] = [];
  const rests: string[] = [];
  let from = 0;
  for (const match of query.matchAll(QUOTED)) {
    const before = query.slice(from, match.index);
    from = match.index + match[0].length;
    const starts = [0, ...before.matchAll(JOINTS).map((joint) => joint.index + joint[0].length)];
    const lead = toPart(before.slice(starts.at(-1)));
    const isCue = lead.channel !== undefined && lead.text === '';
    rests.push(isCue ? before.slice(0, starts.at(-1)) : before);
    if (termsOf(match[1]!).length > 0)
      phrases.push({ text: match[1]!, exact: true, channel: isCue ? lead.channel : undefined });
  }
  const rest = [...rests, query.slice(from)].join(' ');
  return {
    phrases,
    rest: phrases.length > 0 ? rest.replace(new RegExp(`(?:${JOINTS.source})\\s*$`, 'iu'), '') : rest,
  };
}

/** Each way to read the text as two clauses, the latest joint first. */
export function clausePairs(text: string): { joint: string; parts: [Part, Part] }[] {
  return [...text.matchAll(JOINTS)]
    .map((joint) => ({
      joint: joint[0].replace(',', '').trim().toLowerCase(),
      parts: [
        toPart(text.slice(0, joint.index)),
        toPart(text.slice(joint.index + joint[0].length)),
      ] satisfies [Part, Part],
    }))
    .filter(({ parts }) => parts.every(({ text }) => termsOf(text).length > 0))
    .reverse();
}
