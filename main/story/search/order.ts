import { contentTerms } from '../../search/words.ts';

/** What a query's wording says of where in the story its moment is. */
export type Order =
  | { kind: 'first' | 'last'; event: string }
  /** With no event, whatever happens there is wanted. */
  | { kind: 'after' | 'before'; event?: string; anchor: string };

const WHICH = String.raw`(?:very\s+)?(?<which>first|last|final)`;
const ASKS_WHEN = String.raw`(?:when|where)\s+(?:do|does|did|is|was|are|were)`;
const OCCASIONS = [
  String.raw`(?:(?:${ASKS_WHEN}|find|show(?: me)?)\s+)?(?:the\s+)?${WHICH}\s+(?:time|moment|scene)\s+(?:(?:that|when|where)\s+)?(?<rest>.+)`,
  String.raw`(?:the\s+)?${WHICH}\s+(?:mention|appearance)\s+of\s+(?<rest>.+)`,
  String.raw`(?:the\s+)?${WHICH}\s+(?<rest>(?:shot|sound)\s+of\s+.+)`,
  String.raw`(?<lead>${ASKS_WHEN}\s.+?)\s+for\s+the\s+${WHICH}\s+time`,
  // "The first" and "her last" only describe a thing.
  String.raw`(?<lead>${ASKS_WHEN}\s.+?)(?<!\b(?:the|a|at|my|your|his|her|its|our|their|very|\w+['’]s))\s+${WHICH}(?<rest>\s(?!(?:night|week|month|year|time)\b).+)`,
].map((pattern) => new RegExp(`^${pattern}$`, 'iu'));

const BESIDE = /^(?<event>.+?),?\s+(?:(?:just|right)\s+)?(?<side>after|before)\s+(?<anchor>.+)$/iu;
const ANYTHING = /^what\s+(?:happens|happened|comes|came|follows)$/i;
/** In "why did she leave after the call?" the clause says which event is meant, and the answer may lie anywhere. */
const ASKS_ABOUT = /^(?:what|why|how|who|which|can|could|should|do|does|did|is|are)\b/i;
const OWNS_AFTER = /\b(?:(?:look|chas|nam|tak)\w*|took|run|runs|running|ran|day|night|morning)$/i;

/** Reads "the first time that…", "…after the storm" and their like. */
export function orderIn(query: string): Order | undefined {
  const text = query.replace(/\s+/g, ' ').trim();
  // The words in quotation marks are footage's, and say nothing of order.
  const isOwnWord = (before: string) => (before.match(/["“”„«»]/g)?.length ?? 0) % 2 === 0;
  const plain = text.replace(/[.!?]+$/, '');
  for (const occasion of OCCASIONS) {
    const { which, lead = '', rest = '' } = occasion.exec(plain)?.groups ?? {};
    if (which && isOwnWord(lead) && contentTerms(lead + rest).length > 0)
      return { kind: which.toLowerCase() === 'first' ? 'first' : 'last', event: lead + rest };
  }
  const { event, side, anchor } = BESIDE.exec(plain)?.groups ?? {};
  if (!event || !anchor || !isOwnWord(event) || contentTerms(anchor).length === 0) return undefined;
  const kind = side!.toLowerCase() === 'after' ? 'after' : 'before';
  if (ANYTHING.test(event)) return { kind, anchor };
  const isPlaced = !ASKS_ABOUT.test(event) && !OWNS_AFTER.test(event) && contentTerms(event).length > 0;
  return isPlaced ? { kind, event, anchor } : undefined;
}
