import { dot } from '../../native-models/vectors.ts';
import { mean, sum } from '../base/numbers.ts';
import { termsOf } from '../library/terms.ts';
import { isQuestion } from '../search/words.ts';
import type { Exhibit } from './exhibits.ts';
import { figuresIn } from './numbers.ts';
import { couldBeSeen, namesIn } from './particulars.ts';
import type { Relevant } from './relevance.ts';
import type { Claim } from './report.ts';

// Claims without a language model: the footage's own sentences.

/** Log odds that a sentence belongs in a report. */
const ODDS = {
  particular: 0.35,
  chatter: -0.8,
  question: -3,
  fragment: -2.5,
  long: -0.04,
  echoed: 2,
  news: 2,
  repeats: -2,
};
const MOST_PARTICULARS = 3;
const USUAL_TERMS = 20;
const FEWEST_STEMS = 3;
const FEWEST_TERMS = 6;
/** A report ends, however short, where sentences fall this far under its first. */
const MARGIN = 7;
const MOST_CONSIDERED = 300;

const CHATTER = /\b(i|we|you|your|our|my|me|us|let|yeah|okay|oh|um|uh|thanks?|guys)\b/gi;
const LEAD_IN =
  /^((so|and|but|well|now|okay|ok|you know|i mean|u[hm]+),? )+(?=\p{L})(?!that\b|far\b|many\b|much\b)/iu;
const LEANS_ON_LAST = /^(he|she|they|it|that|those|his|her|their|its|which)\b/i;

/** What a sentence is worth as a statement of fact, whatever it is about. */
function substanceOf({ text, english = text, stems }: Exhibit, isOverview: boolean): number {
  const particulars = namesIn(english).length + figuresIn(english).length;
  const isFragment =
    [...stems].filter((stem) => /^\p{L}/u.test(stem)).length < FEWEST_STEMS ||
    termsOf(english).length < FEWEST_TERMS;
  // Asked what people said, "I" and "we" are the answer.
  const chatter = isOverview ? Math.min(2, english.match(CHATTER)?.length ?? 0) : 0;
  return (
    ODDS.particular * Math.min(particulars, MOST_PARTICULARS) +
    ODDS.chatter * chatter +
    ODDS.question * Number(/[?？]\W*$/.test(english)) +
    ODDS.fragment * Number(isFragment) +
    ODDS.long * Math.max(0, termsOf(english).length - USUAL_TERMS)
  );
}

/** How nearly the rest says the same: other videos where there are any, since sources agree on what matters. */
function echoOf(exhibit: Exhibit, byVideo: Exhibit[][]): number {
  const others = byVideo.length > 1 ? byVideo.filter(([first]) => first!.video !== exhibit.video) : byVideo;
  const nearest = others.map((own) =>
    own.reduce(
      (most, other) => (other === exhibit ? most : Math.max(most, dot(exhibit.meaning!, other.meaning!))),
      0,
    ),
  );
  return mean(nearest);
}

function toClaim(exhibit: Exhibit, importance: number): Claim {
  const { before, english } = exhibit;
  const leans = before && before.speaker === exhibit.speaker && LEANS_ON_LAST.test(english ?? '');
  const exhibits = leans && before.stems.size >= FEWEST_STEMS ? [before, exhibit] : [exhibit];
  const whole = exhibits.map(({ text, english = text }) => english).join(' ');
  const text = english ? whole.replace(LEAD_IN, '') : whole;
  return {
    text: text.length < whole.length ? text[0]!.toUpperCase() + text.slice(1) : whole,
    inEnglish: english !== undefined,
    exhibits,
    support: 1,
    importance,
  };
}

/** How much each word matters to a story: by how often it is said, and in how many videos. */
function weightsOf(byVideo: Exhibit[][]): Map<string, number> {
  const tally = (stems: string[]) => Map.groupBy(stems, (stem) => stem);
  const ofEach = byVideo.map((own) => own.flatMap(({ stems }) => [...stems]));
  const videos = tally(ofEach.flatMap((stems) => [...new Set(stems)]));
  return new Map(
    [...tally(ofEach.flat())].map(([stem, { length }]) => [
      stem,
      Math.log1p(length) / 2 + videos.get(stem)!.length - 0.7,
    ]),
  );
}

/** The sentences most worth reporting, each chosen for what it adds to those before it. */
export function quotedClaims(
  { words, isOverview }: Pick<Relevant, 'words' | 'isOverview'>,
  most: number,
): Claim[] {
  const considered = words
    .map(({ exhibit, odds }) => ({
      exhibit,
      worth: odds + substanceOf(exhibit, isOverview),
      length: termsOf(exhibit.text).length,
    }))
    .filter(({ exhibit }) => exhibit.meaning && exhibit.stems.size > 0)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_CONSIDERED);
  const byVideo = [
    ...Map.groupBy(
      considered.map(({ exhibit }) => exhibit),
      ({ video }) => video,
    ).values(),
  ];
  if (isOverview) for (const each of considered) each.worth += ODDS.echoed * echoOf(each.exhibit, byVideo);
  const weights = weightsOf(byVideo);
  const said = new Set<string>();
  const gainOf = ({ exhibit: { stems }, worth, length }: (typeof considered)[number]) => {
    const fresh = [...stems].filter((stem) => !said.has(stem));
    if (!isOverview) return worth + ODDS.repeats * (1 - fresh.length / stems.size);
    const news = sum(fresh.map((stem) => (/^\d$/.test(stem) ? 0 : weights.get(stem)!))) / Math.sqrt(length);
    return worth + ODDS.news * Math.log(0.1 + news);
  };
  const claims: Claim[] = [];
  while (claims.length < most && considered.length > 0) {
    const gains = considered.map(gainOf);
    const importance = Math.max(...gains);
    if (importance < (claims[0]?.importance ?? -Infinity) - MARGIN) break;
    const { exhibit } = considered.splice(gains.indexOf(importance), 1)[0]!;
    claims.push(toClaim(exhibit, importance));
    for (const stem of exhibit.stems) said.add(stem);
  }
  return claims;
}

/** What the picture and the sound hold of the subject. They have no words, so the subject's stand in. */
export function sensedClaims({ sensed, subject }: Relevant): Claim[] {
  // A picture that fits "why did the car crash" does not say why.
  if (isQuestion(subject) || !couldBeSeen(subject)) return [];
  return [...Map.groupBy(sensed, ({ exhibit }) => exhibit.channel)].map(([channel, found]) => ({
    text: `The ${channel} matches “${subject}”.`,
    inEnglish: false,
    exhibits: found.map(({ exhibit }) => exhibit),
    support: found[0]!.score,
    importance: -Infinity,
  }));
}
