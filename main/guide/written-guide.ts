import { stripVTControlCharacters } from 'node:util';
import { decodeHTML } from 'entities';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { RushesError } from '../base/errors.ts';
import type { Step } from '../base/steps.ts';
import { controlsIn } from './controls.ts';
import { sentencesOf, shortened } from './titles.ts';

const MOST_CHARACTERS = 200_000;
const MOST_LINE_CHARACTERS = 10_000;
const MOST_STEPS = 500;

const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const NUMBER =
  /^([ \t]*)(?:step ?(\d{1,3})\b[ \t]*[-–—.:)]?|\(?(\d{1,3})(?:[.):、](?!\d)|\t| [-–—] ))[ \t]*/gim;
const BULLET = /^([ \t]*)(?:[•◦▪●‣·☐□][ \t]*|[–—] )/gm;
const NUMBERED_HEADING = /^(?:step ?\d+\b|\d+[.):](?!\d))\s*[-–—.:)]?\s*/i;
const NOT_STEPS =
  /^(ingredients|(what )?you('ll| will)? need|requirements|prerequisites|materials|equipment|(table of )?contents|notes?|tips?|see also|references|introduction|overview|conclusion|summary|troubleshooting)\W*$/i;
const MARKUP = /<!--[^]*?-->|<\/?(?:kbd|b|i|em|strong|br|span|div|p|img|a|code|u|details|summary)\b[^<>]*>/gi;

/** Lists as word processors and people type them, in Markdown's own notation. */
function asMarkdown(text: string): string {
  const plain = stripVTControlCharacters(text)
    .normalize('NFC')
    .replace(/[\ufeff\u200b]/g, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[\u00a0\u3000０-９．）]/g, (wide) => wide.normalize('NFKC'))
    .replace(FRONT_MATTER, '')
    .replace(/^(?:> ?)+/gm, '')
    .replace(/^\*\*(step ?\d+\b[.:]?)/gim, '$1 **')
    .replace(/^(step ?\d+\b[.:]?) \*\*\*\*/gim, '$1')
    .replace(/^(step ?\d+\b[.:]?) \*\* /gim, '$1 **')
    .replace(/^(step ?\d+\b[.:]?) *\n+/gim, '$1 ')
    .replace(NUMBER, '$1$2$3. ')
    .replace(BULLET, '$1- ');
  // A list that is indented as a whole would be read as code, and one that starts past 1 as part of a paragraph.
  const indent = /^([ \t]*)(?:\d+\.|[-*]) /m.exec(plain)?.[1] ?? '';
  return plain
    .replaceAll(`\n${indent}`, '\n')
    .trimStart()
    .replace(/^(?=\d+\. )/gm, '\n');
}

function wordsOf(given: Token): string {
  const token = given as MarkedToken;
  if (token.type === 'image' || token.type === 'checkbox') return '';
  if (token.type === 'br') return '\n';
  if (token.type === 'list') return token.items.map(wordsOf).join('\n\n');
  if (token.type === 'html') return token.text.replace(MARKUP, '');
  if (token.type === 'code' || token.type === 'codespan') return token.text;
  if (token.type === 'list_item') return token.tokens.map(wordsOf).filter(Boolean).join('\n\n');
  if ('tokens' in token && token.tokens) return token.tokens.map(wordsOf).join('');
  return 'text' in token ? decodeHTML(token.text) : '';
}

const isHeading = (token: Token): token is Tokens.Heading => token.type === 'heading';
const isList = (token: Token): token is Tokens.List => token.type === 'list';

/** Without the sections that hold no steps, such as a list of what is needed. */
function withoutAsides(blocks: Token[]): Token[] {
  let isAside = false;
  return blocks.filter((block, n) => {
    const isLabel = block.type === 'paragraph' && isList(blocks[n + 1] ?? block);
    if (isHeading(block) || isLabel) isAside = NOT_STEPS.test(wordsOf(block).trim());
    else if (isList(block) && isList(blocks[n - 1] ?? { type: '', raw: '' })) isAside = false;
    return !isAside;
  });
}

/** Each block that `opens` steps gives their texts. What follows, up to a heading, belongs to the last of them. */
function gather(blocks: Token[], opens: (block: Token) => string[] | false): string[] {
  const steps: string[] = [];
  let isOpen = false;
  for (const block of blocks) {
    const opened = opens(block);
    if (opened) for (const step of opened) steps.push(step);
    else if (isOpen && !isHeading(block)) steps.push(`${steps.pop()}\n\n${wordsOf(block)}`);
    isOpen = Boolean(opened) || (isOpen && !isHeading(block));
  }
  return steps;
}

/** The first of these ways of dividing a guide that gives more than one step. */
function divide(blocks: Token[]): string[] {
  const prose = blocks.filter(({ type }) => type === 'paragraph').map(wordsOf);
  const lines = prose.flatMap((text) => text.split('\n'));
  const ways = [
    () =>
      gather(blocks, (block) => {
        const heading = isHeading(block) ? wordsOf(block) : '';
        return NUMBERED_HEADING.test(heading) && [heading.replace(NUMBERED_HEADING, '')];
      }),
    () => gather(blocks, (block) => isList(block) && block.ordered && block.items.map(wordsOf)),
    () => gather(blocks, (block) => isList(block) && block.items.map(wordsOf)),
    () => gather(blocks, (block) => isHeading(block) && block.depth > 1 && [wordsOf(block)]),
    () => prose,
    // A line that goes on in lower case was only wrapped.
    () => (lines.some((line) => /^\p{Ll}/u.test(line)) && /\.\s/.test(prose.join(' ')) ? [] : lines),
    () => sentencesOf(prose.join(' ')),
  ];
  let only: string[] | undefined;
  for (const way of ways) {
    const steps = way().filter((text) => /[\p{L}\p{N}]/u.test(text));
    if (steps.length > 1) return steps;
    if (steps.length === 1) only ??= steps;
  }
  return only ?? [];
}

export function writtenStep(words: string): Step {
  const [opening = ''] = words.trim().split(/\n(?!\p{Ll})/u);
  const detail = words.replace(/\s+/g, ' ').trim();
  return { text: shortened(sentencesOf(opening)[0]!), detail, ...controlsIn(detail) };
}

/** `name` says in a message where the text came from. */
export function parseGuide(text: string, name: string): { title?: string; steps: Step[] } {
  const refuse = (reason: string) => new RushesError('invalid-input', `${name} ${reason}.`);
  if (text.length > MOST_CHARACTERS) throw refuse(`is over the limit of ${MOST_CHARACTERS} characters`);
  if (text.includes('\0')) throw refuse('is not UTF-8 text. Save it as UTF-8');
  if (text.split(/[\r\n]/).some(({ length }) => length > MOST_LINE_CHARACTERS))
    throw refuse(`has a line of over ${MOST_LINE_CHARACTERS} characters`);
  const blocks = new Lexer().lex(asMarkdown(text)).filter(({ type }) => type !== 'space');
  const steps = divide(withoutAsides(blocks));
  if (steps.length === 0) throw refuse('holds no steps');
  if (steps.length > MOST_STEPS) throw refuse(`has ${steps.length} steps, over the limit of ${MOST_STEPS}`);
  const heading = blocks.find((block) => isHeading(block) && block.depth === 1);
  return { title: heading && wordsOf(heading), steps: steps.map(writtenStep) };
}
