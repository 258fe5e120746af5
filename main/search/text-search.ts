import type { Library } from '../library/library.ts';
import type { ScreenLine } from '../library/sounds-and-lines.ts';
import { termsOf } from '../library/terms.ts';
import { groupNearby, mergeRanges, overlapOf, type Range, spanOf } from '../time/ranges.ts';
import { budgetOf, type ChannelQuery, type ChannelSearch, type Hit } from './hit.ts';
import { Letters, LOOK_ALIKE_COST, Wanted } from './text/misreading.ts';

/** Longer queries are not looked for on screen. */
const MOST_LETTERS = 300;
const MOST_CANDIDATES = { whole: 1000, misread: 400 };
/** Each of these costs a look at everything else that is on screen with it. */
const MOST_ANCHORS = 40;
const MOST_WORDS_COUNTED = 4;
/** A line that one frame misses has not left the screen. */
const BRIDGED_SECONDS = 1.5;
/** On a screen with more lines than this, such as a desktop, words in different lines have little to do with each other. */
const SPARSE_SCREEN_LINES = 16;

const SCORES = { phrase: 0.97, word: 0.7, lines: 0.75, namedScatter: 0.55, doubtful: 0.35 };
/** What the whole of the tolerated misreading takes from a score. */
const MISREAD_PENALTY = 0.25;

/** The lines that hold the text, each with how badly it is misread there. */
function linesHolding({ soundsAndLines }: Library, wanted: Wanted, { scope, quick }: ChannelQuery) {
  const { terms, shapes, parts } = wanted;
  const [whole, misread] = [budgetOf(MOST_CANDIDATES.whole, quick), budgetOf(MOST_CANDIDATES.misread, quick)];
  // The whole is asked for by itself, so that a common part cannot crowd it out.
  const candidates = [
    ...(shapes.length < 3
      ? soundsAndLines.linesWithTerms(terms, scope, whole)
      : soundsAndLines.linesWithShapes([shapes], scope, whole)),
    ...(parts.length > 1 ? soundsAndLines.linesWithShapes(parts, scope, misread) : []),
  ];
  const unique = new Map(candidates.map((line) => [line.id, line])).values();
  return [...Map.groupBy(unique, (line) => line.text)].flatMap(([read, lines]) => {
    const cost = wanted.misreadingIn(new Letters(read));
    return cost === undefined ? [] : lines.map((line) => ({ ...line, cost }));
  });
}

/** Of the longer words, the one that is in the fewest lines. */
function rarestOf({ soundsAndLines }: Library, words: Wanted[]): Wanted {
  const longest = words.toSorted((a, b) => b.shapes.length - a.shapes.length).slice(0, MOST_WORDS_COUNTED);
  const counts = longest.map(({ shapes, parts }) =>
    shapes.length < 3 ? Infinity : soundsAndLines.countWithShapes(parts, MOST_CANDIDATES.whole),
  );
  return longest[counts.indexOf(Math.min(...counts))]!;
}

function withinOneLine(library: Library, query: ChannelQuery): Hit[] {
  const { text, named, exact } = query;
  const wanted = new Wanted(text);
  const isLoneWord = !named && !exact && wanted.terms.length === 1;
  return linesHolding(library, wanted, query).map(({ assetId, start, end, text: read, cost }) => {
    let score = SCORES.phrase;
    // A word asks for a sign or a name, and seldom for a sentence that happens to use it.
    if (isLoneWord) score = termsOf(read).length <= 3 ? SCORES.word : SCORES.doubtful;
    if (exact && cost > 2 * LOOK_ALIKE_COST) score = SCORES.doubtful;
    if (cost > 0) score -= (MISREAD_PENALTY * cost) / Math.max(1, wanted.tolerance);
    return { assetId, channel: 'text', start, end, score, text: read };
  });
}

const commonTimes = (a: Range[], b: Range[]): Range[] =>
  a.flatMap((one) =>
    b
      .filter((other) => overlapOf(one, other) > 0)
      .map((other) => ({ start: Math.max(one.start, other.start), end: Math.min(one.end, other.end) })),
  );

/** The fewest lines that hold the words in order, given the lines that hold each word. */
function fewestLines(holders: ScreenLine[][]): ScreenLine[] {
  const chosen: ScreenLine[] = [];
  let running: ScreenLine[] = [];
  for (const lines of holders) {
    const going = running.filter((line) => lines.includes(line));
    running = going.length > 0 ? going : lines;
    chosen[going.length > 0 ? chosen.length - 1 : chosen.length] = running[0]!;
  }
  return [...new Set(chosen)];
}

/** Where all the words are on screen at once, in several lines: a slate, a name and its title, a wrapped sentence. */
function acrossLines(library: Library, query: ChannelQuery): Hit[] {
  const { text, named, exact } = query;
  // A number goes with the word before it, or "scene 12 take 3" would find scene 3, take 12.
  const words = termsOf(text)
    .join(' ')
    .split(/ (?!\d)/);
  if (words.length < 2) return [];
  const wanted = words.map((word) => new Wanted(word));
  const anchors = Map.groupBy(
    linesHolding(library, rarestOf(library, wanted), query),
    (line) => line.assetId,
  );
  const stays = [...anchors].flatMap(([assetId, lines]) =>
    mergeRanges(lines).map((stay) => ({ assetId, stay })),
  );

  return stays.slice(0, budgetOf(MOST_ANCHORS, query.quick)).flatMap(({ assetId, stay }) => {
    const shown = library.soundsAndLines.linesDuring(assetId, stay);
    const read = shown.map((line) => new Letters(line.text));
    const holders: ScreenLine[][] = [];
    let times = [stay];
    for (const word of wanted) {
      holders.push(shown.filter((_, n) => word.misreadingIn(read[n]!) !== undefined));
      times = commonTimes(times, mergeRanges(holders.at(-1)!));
      if (times.length === 0) break;
    }
    return times.flatMap((time): Hit[] => {
      const during = (line: Range) => overlapOf(line, time) > 0;
      const lines = fewestLines(holders.map((holding) => holding.filter(during)));
      const isWrapped = lines.length > 1 && words.length >= 2 * lines.length;
      const isCard = !exact && shown.filter(during).length <= SPARSE_SCREEN_LINES;
      const score =
        isWrapped || isCard ? SCORES.lines : named && !exact ? SCORES.namedScatter : SCORES.doubtful;
      return [{ assetId, channel: 'text', ...time, score, text: lines.map((line) => line.text).join(' · ') }];
    });
  });
}

/** Joins the hits of one stay on screen. The best reading speaks for it, however the rest were misread. */
function joined(hits: Hit[]): Hit[] {
  return [...Map.groupBy(hits, (hit) => hit.assetId).values()]
    .flatMap((ofAsset) => groupNearby(ofAsset, BRIDGED_SECONDS))
    .map((group) => {
      const best = group.reduce((a, b) => (b.score > a.score ? b : a));
      return { ...best, ...spanOf(group.filter(({ score }) => score > best.score / 2)) };
    });
}

export const textSearch = (library: Library): ChannelSearch => ({
  async find(query) {
    const { length } = termsOf(query.text).join('');
    if (length === 0 || length > MOST_LETTERS) return [];
    return joined([...withinOneLine(library, query), ...acrossLines(library, query)]);
  },
});
