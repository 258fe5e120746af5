import { clamp, mean } from '../base/numbers.ts';
import { termsOf } from '../library/terms.ts';
import { middleOf } from '../time/ranges.ts';
import type { Recording, Scene } from './recording.ts';
import type { Utterance } from './utterance.ts';
import { ACTION_STEMS, joinContractions } from './vocabulary.ts';

const OPENS =
  /^(?:(?:and|so|ok|okay|alright|all right|right) )*(now|next|first|second|third|finally|lastly|another|lets|let us|once|after|when youre|the (?:next|first|last)|step|to|if you)\b/;
const COUNTS =
  /^(?:(?:and|so|ok|okay|now) )*(first|second|third|finally|lastly|next|step \w+|the (?:next|first|last) step)\b/;
const CONTINUES = /^(and|but|or|because|this|that|thats|these|those|it|its|they|which|notice|you can see)\b/;
const INTENDS = /\b(going to|gonna|lets|ill|well|want to|need to|go ahead)\b/;
const NAMES_GOAL =
  /\b(lets|let us|another|next|how to|how (do|can)|what if|(if you|i|we) (want|need|would like|like) to|id like to)\b|^(\w+ )?to /;

const WORDS_A_SECOND = 3;
/** A narrator who is silent this long while the screen changes is doing what they have just said. */
const DEED_SECONDS = 1.5;
/** Any line is about this near to any role's examples. */
const USUAL_NEARNESS = 0.3;
/** A word is new if it was not said in so many lines before, and matters if it is said in so many after. */
const NEWS = { before: 6, after: 3 };

export const socialOf = ({ roles }: Utterance): number =>
  Math.max(roles.greeting, roles.advert, roles.farewell);

function centred(values: number[]): number[] {
  const usual = mean(values);
  return [0, ...values.map((value) => value - usual)];
}

export type Cues = ReturnType<typeof cuesOf>[number];

/** For each line, the signs that it starts, ends or belongs to a step. Each is about 0 when it is as usual. */
export function cuesOf({ lines, duration }: Recording, changes: Scene[]) {
  const terms = lines.map(({ text }) => termsOf(joinContractions(text)));
  const rest = lines.slice(1);
  const pauses = centred(rest.map(({ start }, n) => Math.log(0.3 + clamp(start - lines[n]!.end, 0, 5))));
  // Subtitles often stay up through a silence, so it is also told from the time that the words cannot fill.
  const slacks = centred(
    rest.map(({ start }, n) =>
      Math.log1p(clamp(start - lines[n]!.start - terms[n]!.length / WORDS_A_SECOND, 0, 15)),
    ),
  );
  const news = changes.filter(({ appeared }) => appeared.length > 0).map(({ start }) => start);
  let passed = 0;
  const shows = lines.map(({ start }, n) => {
    while (news[passed]! < start) passed++;
    return Number(news[passed]! < (lines[n + 1]?.start ?? duration));
  });
  const showing = shows.filter(Boolean).length / lines.length;
  return lines.map((line, n) => {
    const { start, end, stems, roles } = line;
    const words = terms[n]!.join(' ');
    const [before, after] = [
      lines.slice(Math.max(0, n - NEWS.before), n),
      lines.slice(n + 1, n + 1 + NEWS.after),
    ];
    const isIn = (others: Utterance[], stem: string) => others.some((other) => other.stems.has(stem));
    const followsDeed = shows[n - 1] === 1 && start - lines[n - 1]!.end > DEED_SECONDS;
    const place = middleOf(line) / duration;
    return {
      one: 1,
      action: 5 * (roles.action - USUAL_NEARNESS),
      social: 5 * (socialOf(line) - USUAL_NEARNESS),
      verbs: Math.log1p(stems.intersection(ACTION_STEMS).size),
      // Greetings and sign-offs shrink with a short recording faster than its length does.
      early: Math.exp(-place / 0.12) * Math.min(1, duration / 90),
      late: Math.exp((place - 1) / 0.08) * Math.min(1, duration / 90),
      seconds: Math.log(clamp(end - start, 0.5, 30) / 5),
      words: Math.log(Math.max(1, terms[n]!.length) / 14),
      opens: Number(OPENS.test(words)),
      counts: Number(COUNTS.test(words) || (OPENS.test(words) && followsDeed)),
      continues: Number(CONTINUES.test(words) && !OPENS.test(words)),
      intends: Number(INTENDS.test(words)),
      goal: Number(NAMES_GOAL.test(words)),
      pause: pauses[n]!,
      slack: slacks[n]!,
      novelty: Math.log1p([...stems].filter((stem) => !isIn(before, stem) && isIn(after, stem)).length),
      shows: shows[n]! - showing,
    };
  });
}
