/** Users' text on one line, so that it cannot start a record of its own. */
export const oneLine = (text: string): string => text.toWellFormed().replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** Accents are dropped, and any other character outside ASCII becomes an underscore. */
export const ascii = (text: string): string =>
  oneLine(text.normalize('NFKD'))
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/gu, '_');

/** Users' words stay words in Markdown: no links, pictures, HTML, headings or lists. */
export const markdownText = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#|~&!]|(?<=^\d+)[.)]|^[-+=]/g, '\\$&');

export const crlfLines = (lines: string[]): string => `${lines.join('\r\n')}\r\n`;
