import { termsOf } from '../../library/terms.ts';
import type { Line } from './discourse.ts';

/**
 * The speakers whom a query names, in the order in which it does. A first name is enough, unless it is
 * also said as an ordinary word: "the project" does not name "Project Manager". "Speaker 2" has none.
 */
export function namedSpeakers(query: string, lines: Line[]): string[] {
  const asked = ` ${termsOf(query.replace(/['’]s\b/g, '')).join(' ')} `;
  const speakers = [...new Set(lines.flatMap(({ speaker }) => speaker ?? []))];
  const placeOf = (speaker: string) => {
    const terms = termsOf(speaker);
    const whole = asked.indexOf(` ${terms.join(' ')} `);
    const first = asked.indexOf(` ${terms[0]} `);
    if (whole >= 0 || first < 0 || /\d/.test(speaker)) return whole;
    const ordinary = new RegExp(`(?<!\\p{L})${terms[0]}(?!\\p{L})`, 'u');
    return lines.some(({ text }) => ordinary.test(text)) ? -1 : first;
  };
  return speakers
    .map((speaker) => ({ speaker, place: placeOf(speaker) }))
    .filter(({ place }) => place >= 0)
    .sort((a, b) => a.place - b.place)
    .map(({ speaker }) => speaker);
}
