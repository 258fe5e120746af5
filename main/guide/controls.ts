import type { Step } from '../base/steps.ts';
import { capitalised } from './titles.ts';

const MODIFIER = 'ctrl|control|cmd|command|alt|option|opt|shift';
const NAMED_KEY = 'enter|return|escape|esc|tab|space ?bar|space|delete|backspace|home|end|f\\d\\d?';
const KEY_NAMES: Record<string, string> = { control: 'ctrl', command: 'cmd', opt: 'option', esc: 'escape' };
const SYMBOLS: Record<string, string> = { '⌘': 'Cmd+', '⌥': 'Option+', '⇧': 'Shift+', '⌃': 'Ctrl+' };

const JOIN = '(?: ?[+-] ?| plus |,? )';
const CHORD = new RegExp(
  `(?<!\\b(?:the|an?|this|that|your|another) (?=\\w+ [ai] ))\\b((?:(?:${MODIFIER})${JOIN}){1,3})(${NAMED_KEY}|[a-z0-9])(?![\\w'’])`,
  'gi',
);
const PRESSED = new RegExp(
  `\\b(?:press|hit|tap)(?:ing)? (?:the )?(${NAMED_KEY}|[a-z])(?![\\w'’+-])( key)?`,
  'gi',
);

const keyName = (key: string) => capitalised(KEY_NAMES[key.toLowerCase()] ?? key.toLowerCase());
/** "Shift a clip" and "hit a wall" name no key. */
const isPlainWord = (key: string) => key === 'a' || key === 'i';

export function shortcutsIn(text: string): string[] {
  const spelt = text.replace(/([⌘⌥⇧⌃])\+? ?/g, (_, symbol: string) => SYMBOLS[symbol]!);
  const chords = [...spelt.matchAll(CHORD)]
    .filter(([, held, key]) => !(isPlainWord(key!) && held!.endsWith(' ')))
    .map(([, held, key]) => [...held!.match(new RegExp(MODIFIER, 'gi'))!, key!].map(keyName).join('+'));
  const keys = [...spelt.matchAll(PRESSED)].filter(([, key, named]) => named ?? !isPlainWord(key!));
  return [...chords, ...keys.map(([, key]) => keyName(key!))];
}

const MENU =
  'File|Edit|View|Image|Layer|Type|Select|Filter|Window|Help|Clip|Sequence|Timeline|Color|Tools|Format';
const CAPITALISED = '\\p{Lu}[\\p{L}\\p{N}/&-]{0,30}';
const ITEM = `${CAPITALISED}(?: (?:(?:on|to|of|in|as|from|for) )?${CAPITALISED}){0,3}`;
const LEADING_VERB = /^(Choose|Click|Go to|Open|Use|Pick|Then|Now|Select(?= \p{Lu})) (?![>→›])/u;
const WRITTEN_PATH = new RegExp(`${ITEM}(?: ?(?:->|[>→›»]) ?${ITEM}){1,5}`, 'gu');
const LISTED_PATH = new RegExp(`(?:[Cc]hoos\\w+|[Ss]elect\\w*|to) ((?:${MENU})(?:, ${ITEM}){1,4})`, 'gu');
const TOLD_PATH =
  /\b(?:the|to|under) (\p{L}{3,20}) menu\b[^.]{0,30}?\b(?:choose|select|pick|click(?: on)?|down to) (?!the\b|an?\b)((?:(?! (?:and|then|so|to|from|which|or|in)\b)[\p{L} ]){3,30})/giu;
const NOT_A_MENU = /^(this|that|drop|down|dropdown|popup|context|flyout|same|main|panel)$/i;

export function menusIn(text: string): string[] {
  const paths = [
    ...Array.from(text.matchAll(WRITTEN_PATH), ([path]) => path.replace(LEADING_VERB, '').split(/->|[>→›»]/)),
    ...Array.from(text.matchAll(LISTED_PATH), ([, path]) => path!.split(',')),
    ...Array.from(text.matchAll(TOLD_PATH), ([, ...path]) => path).filter(
      ([menu]) => !NOT_A_MENU.test(menu!),
    ),
  ];
  return paths.map((path) => path.map((part) => capitalised(part.trim())).join(' > '));
}

/** More than this at once are an open menu's own list, and not what was pressed. */
const MOST_SHOWN_AT_ONCE = 2;

/** `shown` has the lines that came on screen at each change. */
export function controlsIn(said: string, shown: string[][] = []): Pick<Step, 'menus' | 'shortcuts'> {
  const found = (find: (text: string) => string[]) => [
    ...new Set([
      ...find(said),
      ...shown
        .map((lines) => lines.flatMap(find))
        .flatMap((all) => (all.length > MOST_SHOWN_AT_ONCE ? [] : all)),
    ]),
  ];
  return { menus: found(menusIn), shortcuts: found(shortcutsIn) };
}
