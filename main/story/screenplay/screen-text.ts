import type { Evidence } from '../../base/evidence.ts';
import { spanOf } from '../../time/ranges.ts';
import type { OtherEntry } from './entries.ts';

/** Lines that come within this time of each other are one card. */
const TOGETHER_SECONDS = 0.6;
/** A screen full of menus would drown the rest of the screenplay. */
const MOST_LINES = 6;

/** On-screen lines, which are in order of their start, gathered into cards. */
export function textEntries(lines: Evidence[]): OtherEntry[] {
  const cards: Evidence[][] = [];
  const lastShown = new Map<string, number>();
  for (const line of lines) {
    // A line that stays is stored anew with each section of the footage.
    const stays = line.start - (lastShown.get(line.text!) ?? -Infinity) <= TOGETHER_SECONDS;
    lastShown.set(line.text!, line.end);
    if (stays) continue;
    if (line.start - (cards.at(-1)?.[0]!.start ?? -Infinity) > TOGETHER_SECONDS) cards.push([]);
    cards.at(-1)!.push(line);
  }
  return cards.map((card) => ({
    kind: 'text',
    ...spanOf(card),
    text: [
      ...card.slice(0, MOST_LINES).map(({ text }) => text),
      ...(card.length > MOST_LINES ? ['…'] : []),
    ].join(' / '),
  }));
}
