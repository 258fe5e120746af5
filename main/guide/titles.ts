import { cosine } from '../../native-models/vectors.ts';
import { blend, type Scene, type SaidLine } from './recording.ts';
import { ACTION_VERBS, joinContractions, stemsOf } from './vocabulary.ts';

const MOST_CHARACTERS = 100;
const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' });

export const sentencesOf = (text: string): string[] =>
  Array.from(SENTENCES.segment(text.replace(/\s+/g, ' ')), ({ segment }) => segment.trim());

/** On one line, with no full stop, and cut at a word if it is long. */
export function shortened(text: string): string {
  const line = text.replace(/\s+/g, ' ').replace(/[ .,:;。]+$/, '');
  if (line.length <= MOST_CHARACTERS) return line;
  return `${line
    .slice(0, MOST_CHARACTERS)
    .replace(/,? \S*$/, '')
    .toWellFormed()}…`;
}

const VERBS = [
  ...ACTION_VERBS,
  ...`balance blur darken edit find flatten grade group hide increase jump lighten lock merge mute reduce reposition
  scale search sharpen show split straighten sync use`.split(/\s+/),
  'go to',
  'make(?! sure)',
];
const FILLER = '(?:just|now|also|first|then|simply|actually|quickly|go ahead and) ';
/** Words after which a verb says what this step is for. */
const PURPOSE = "let['’]s|let us|(?:want|need|going|time|how) to|gonna|(?:we|i)(?:['’]ll| will)|^to";
const INSTRUCTION = new RegExp(
  `(?:\\b(${PURPOSE}) |^|, |\\b(?:and|so|can|to|next|now|then|first|finally) )(?:${FILLER}){0,3}` +
    `(?=((?:${VERBS.join('|')}) .{1,200})|(\\w+ (?:the|an?|our|your|some) .{1,200}))`,
  'gi',
);
const ASIDE =
  /[.;:!?](?: |$)|, (?!\p{Lu})| (?:so|because|which|if|when|while|but|until|as you|and (?:then|we|i|you|it|that|this)|(?:i|we|you|it|that)['’]\w+|by \w+ing|right here|over here)\b/u;
const LEAD_IN = /^(?:(?:so|now|and|then|ok|okay|alright|well|but)\b[ ,]*)+(?=\S+ \S)/i;
const DANGLING = /(?: (?:and|the|an?|to|of|with|or|that|just|here|now|like))+$/i;
const VAGUE = /^\w+ (it|that|this|them|those|and|on (it|that|this))\b/i;
const NO_ACTION = /^(be|have|see|get|need|do|notice|want|give|know|is|are|start|talk|look)\b/i;

export const capitalised = (text: string): string =>
  text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

/** The instruction in a step's own words: the clause that best says what to do and what the step is about. */
export function titleOfSpeech(lines: SaidLine[]): string {
  const whole = blend(lines.map(({ meaning }) => meaning));
  const candidates = lines.flatMap(({ text, meaning, roles }, n) => {
    const worth = 2 * cosine(meaning, whole) + roles.action + 0.5 / (1 + n);
    const said = joinContractions(text);
    const clauses = [...said.matchAll(INSTRUCTION)].flatMap(([, purpose, known, other]) => {
      const clause = (known ?? (purpose && other))?.split(ASIDE)[0]!.replace(DANGLING, '');
      if (!clause || NO_ACTION.test(clause)) return [];
      const substance =
        0.35 * Math.min(3, stemsOf(clause).size) -
        (VAGUE.test(clause) ? 0.4 : 0) -
        Math.max(0, clause.length - 60) / 100;
      return [{ text: clause, worth: worth + substance + (purpose ? 0.3 : 0) }];
    });
    return [...clauses, { text: said.replace(LEAD_IN, ''), worth }];
  });
  return capitalised(
    shortened(candidates.reduce((best, next) => (next.worth > best.worth ? next : best)).text),
  );
}

const CAPTION = new RegExp(
  `^(?:step ?\\d+\\W*|\\d+[.)] ?)(?=\\S+ \\S)|^(?=(?:${VERBS.join('|')}) \\S+ \\S)`,
  'i',
);

/** From what came on screen: a caption that gives an instruction, or else the head of what opened. */
export function titleOfScenes(scenes: Scene[]): string | undefined {
  const wordy = scenes.map(({ appeared }) => appeared.filter((line) => /\p{L}{3}/u.test(line)));
  const caption = wordy
    .flatMap((lines) => (lines.length <= 3 ? lines : []))
    .find((line) => CAPTION.test(line));
  if (caption) return capitalised(shortened(caption.replace(CAPTION, '')));
  const head = wordy.findLast(({ length }) => length > 0)?.[0];
  return head && `Bring up “${shortened(head)}”`;
}
