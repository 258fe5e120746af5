import type { CameraMove, ShotSize } from '../../base/shots.ts';

/** What a query asks of the shot itself, and of what is in it. */
export interface ShotQuery {
  size?: ShotSize;
  /** Any of these will do. */
  moves?: CameraMove[];
  subject: string;
}

const SHOT = String.raw`(?:shots?|footage|takes?|camera|b-?roll)`;
const PAN = String.raw`pan(?:s|ning)?`;
const TILT = String.raw`tilt(?:s|ing)?`;
const ZOOM = String.raw`zoom(?:s|ing)?`;
/** A pan is for frying and a wide river is wide, so such a word counts only before one of these, or alone. */
const ABOUT_A_SHOT = String.raw`(?=\s+(?:${SHOT}|static|shaky|handheld|panning|close)\b|$)`;
const ALONG = String.raw`(?=\s+(?:across|along|around|past|through|from|to|over)\b)`;

const TERMS: [string, Omit<ShotQuery, 'subject'>][] = [
  [String.raw`medium[- ]close[- ]?ups?|mcu|(?:medium|mid)${ABOUT_A_SHOT}`, { size: 'medium' }],
  [
    String.raw`(?:extreme |big )?close[- ]?ups?|e?cu|(?:close|tight|macro|detail)${ABOUT_A_SHOT}`,
    { size: 'close-up' },
  ],
  [
    String.raw`(?:extreme |very )?(?:wides?|wide[- ]angle|establishing)${ABOUT_A_SHOT}|long(?= shots?\b)`,
    { size: 'wide' },
  ],
  [String.raw`${PAN} (?:right to |to the )?left(?! to right)`, { moves: ['pan left'] }],
  [String.raw`${PAN} (?:left to |to the )?right`, { moves: ['pan right'] }],
  [String.raw`(?:${TILT}|${PAN}) up`, { moves: ['tilt up'] }],
  [String.raw`(?:${TILT}|${PAN}) down`, { moves: ['tilt down'] }],
  [String.raw`(?:${ZOOM}|push)[- ]in(?:to)?`, { moves: ['zoom in'] }],
  [String.raw`${ZOOM}[- ]out|pull[- ](?:back|out)`, { moves: ['zoom out'] }],
  [
    String.raw`panning|(?<=(?:slow|fast|camera) )${PAN}|${PAN}(?:${ABOUT_A_SHOT}|${ALONG})`,
    { moves: ['pan left', 'pan right'] },
  ],
  [String.raw`${TILT}${ABOUT_A_SHOT}`, { moves: ['tilt up', 'tilt down'] }],
  [String.raw`${ZOOM}${ABOUT_A_SHOT}`, { moves: ['zoom in', 'zoom out'] }],
  [String.raw`(?:shaky|wobbly|hand-?held)(?:${ABOUT_A_SHOT}|(?= wide| medium))`, { moves: ['shaky'] }],
  [
    String.raw`locked[- ]off|(?:static|still|steady|tripod)(?:${ABOUT_A_SHOT}|(?= wide| medium))`,
    { moves: ['still'] },
  ],
];
const MATCHERS = TERMS.map(([pattern, asks]) => ({
  asks,
  pattern: new RegExp(`(?:${pattern})\\b[ ,]*`, 'iy'),
}));

const FILLER = new RegExp(String.raw`(?:(?:an?|the|some|all|slow|slowly|fast|${SHOT})\b[ ,]*)*`, 'iy');
const LEADS_TO_SUBJECT = /^(?:of|on|with|showing|across|along|around|past|through|from|to|over)\s+/i;
/** What may part a subject from the shot words after it: "a harbour, wide shot", "a dog in close-up". */
const BEFORE_SHOT_WORDS = /,\s*|\s+in\s+|\s+(?=close[- ]?up|\S+ shot$)/gi;

/** Reads shot words from `start` for as long as they go on. */
function readFrom(
  query: string,
  start: number,
): { asks: Omit<ShotQuery, 'subject'>; end: number } | undefined {
  const endOf = (pattern: RegExp, at: number) => {
    pattern.lastIndex = at;
    return pattern.test(query) ? pattern.lastIndex : undefined;
  };
  let asks: Omit<ShotQuery, 'subject'> | undefined;
  for (let at = start; ;) {
    at = endOf(FILLER, at)!;
    const term = MATCHERS.find(({ pattern }) => endOf(pattern, at));
    if (!term) return asks && { asks, end: at };
    asks = { ...asks, ...term.asks };
    at = term.pattern.lastIndex;
  }
}

/** The size and movement that a query begins or ends with, if it does. */
export function readShotWords(text: string): ShotQuery | undefined {
  const query = text.trim().replace(/[.!]+$/, '');
  const leading = readFrom(query, 0);
  if (leading) return { ...leading.asks, subject: query.slice(leading.end).replace(LEADS_TO_SUBJECT, '') };
  for (const { index, 0: joint } of query.matchAll(BEFORE_SHOT_WORDS)) {
    // "Eggs in a pan" ends with a shot word, and is not about a shot.
    if (/^\s+in\s/.test(joint) && !/close[- ]?up$|shot$/i.test(query)) continue;
    const trailing = readFrom(query, index + joint.length);
    if (trailing?.end === query.length) return { ...trailing.asks, subject: query.slice(0, index) };
  }
  return undefined;
}

/** Whether a query with shot words may as well ask for something in the picture: "a pan over a fire". */
export const mayNameAThing = (query: string): boolean =>
  /^\s*(?:an? |the )?(?:pans?\b(?! (?:left|right|up|down|shot))|(?:(?:camera )?tripod|\S+ camera)\s*$)/i.test(
    query,
  );
