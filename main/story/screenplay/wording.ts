import type { Entry, ShotEntry } from './entries.ts';

/** "WIDE, PAN LEFT", or "SHOT" if neither is known. */
export const headingOf = ({ size, move }: ShotEntry): string =>
  ([size, move].filter(Boolean).join(', ') || 'shot').toUpperCase();

/** An entry as one line of text, without its time. */
export function lineOf(entry: Entry): string {
  switch (entry.kind) {
    case 'shot':
      return `[${headingOf(entry)}: ${entry.action ?? entry.text}]`;
    case 'dialogue':
      return entry.speaker ? `${entry.speaker}: ${entry.text}` : entry.text;
    case 'text':
      return `[ON SCREEN: ${entry.text}]`;
    case 'music':
      return entry.text === 'music' ? '[MUSIC]' : `[MUSIC: ${entry.text}]`;
    case 'sound':
      return `[SOUND: ${entry.text}]`;
  }
}
