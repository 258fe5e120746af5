// Exports are written as strings: a document tree of ten thousand clips takes seconds to build.

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};

/** Users' text as element content or an attribute's value. A character that XML forbids becomes a space. */
export const escaped = (text: string): string =>
  text.toWellFormed().replace(/[&<>"\p{Cc}\uFFFE\uFFFF]/gu, (character) => ENTITIES[character] ?? ' ');

export const xmlDocument = (root: string, body: string): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE ${root}>\n${body}\n`;
