import type { Evidence } from '../../base/evidence.ts';
import { termsOf } from '../../library/terms.ts';
import { isCommonWord } from '../words.ts';
import type { Line } from './discourse.ts';

// The reranker and the reader know only English, and read it best as it would be written.

const HESITATIONS = /\b(u[hm]+|m[mh]+(-hmm)?|hmm+|erm)\b\s*[,.]?\s*/gi;
/** Subtitles seldom state their language. English has at least this share of its commonest words. */
const COMMON_SHARE = 0.18;

export function isEnglish(lines: Pick<Evidence, 'text' | 'language'>[]): boolean {
  const language = lines[0]?.language;
  if (language) return language.startsWith('en');
  const terms = lines.flatMap(({ text = '' }) => termsOf(text));
  return terms.filter(isCommonWord).length >= COMMON_SHARE * terms.length;
}

/** The lines without hesitations, and with a speaker's name where one who `isTold` starts to speak. */
export const asWritten = (lines: Line[], isTold: (speaker: string) => boolean): string[] =>
  lines.map(({ speaker, text }, n) => {
    const label = speaker && speaker !== lines[n - 1]?.speaker && isTold(speaker) ? `${speaker}: ` : '';
    return label + text.replace(HESITATIONS, '');
  });
