import { groupNearby, lengthOf, overlapOf, type Range, spanOf } from '../time/ranges.ts';
import { bestFirst, byAsset, type Finding, kindOf, weakened } from './findings.ts';
import { toChance, toLogOdds } from './odds.ts';

/** Where a sound starts this near the edge of its shot, an editor would take the shot's edge. */
const NEAR_EDGE_SECONDS = 4;
/** Two things seldom meet by chance, so a part that surely holds lends the other up to these log odds. */
const BENEFIT_OF_DOUBT = 1.5;
/** How far under the best pair's summed log odds another pair may be, and still match. */
const MARGIN = 4;

/** Two ranges that only brush at a cut do not hold together. */
const holdTogether = (a: Range, b: Range) =>
  overlapOf(a, b) > Math.min(1.5, 0.5 * lengthOf(a), 0.5 * lengthOf(b));

function sharedRange(a: Finding, b: Finding): Range {
  const [shot, other] = kindOf(b) === 'picture' ? [b, a] : [a, b];
  const slack = kindOf(shot) === 'picture' && kindOf(other) === 'sound' ? NEAR_EDGE_SECONDS : 0;
  return {
    start: other.start - shot.start > slack ? other.start : shot.start,
    end: shot.end - other.end > slack ? other.end : shot.end,
  };
}

function pairOf(a: Finding, b: Finding) {
  const [weaker, stronger] = [a.score, b.score].map(toLogOdds).sort((x, y) => x - y) as [number, number];
  return { a, b, sum: weaker + stronger, logOdds: weaker + Math.min(BENEFIT_OF_DOUBT, stronger) };
}

function whereBoth(first: Finding[], second: Finding[]): { both: Finding[]; alone: Finding[] } {
  const others = byAsset(second);
  const pairs = first
    .flatMap((a) => (others.get(a.assetId) ?? []).filter((b) => holdTogether(a, b)).map((b) => pairOf(a, b)))
    .filter(({ logOdds }) => logOdds >= 0);
  const best = pairs.reduce((most, { sum }) => Math.max(most, sum), -Infinity);
  const matching = pairs.filter(({ sum }) => sum >= best - MARGIN);
  const shared = matching.map<Finding>(({ a, b, sum }) => ({
    ...sharedRange(a, b),
    assetId: a.assetId,
    score: toChance(Math.max(0, sum / 2)),
    reasons: [...a.reasons, ...b.reasons],
    look: a.look ?? b.look,
    key: [a.key, b.key].find((key) => key && overlapOf(key, a) > 0 && overlapOf(key, b) > 0),
  }));
  const both = [...byAsset(shared).values()]
    .flatMap((own) => groupNearby(own, 0))
    .map((group) => ({ ...group.toSorted(bestFirst)[0]!, ...spanOf(group) }));
  const paired = new Set(matching.flatMap(({ a, b }) => [a, b]));
  return { both, alone: [...first, ...second].filter((finding) => !paired.has(finding)) };
}

/** Where every part of a query holds, given each part's findings. What holds without the rest is kept as a weaker result. */
export function whereAll([first = [], ...others]: Finding[][]): Finding[] {
  let [holding, partly] = [first, [] as Finding[]];
  for (const other of others) {
    const { both, alone } = whereBoth(holding, other);
    [holding, partly] = [both, [...partly, ...alone]];
  }
  return [...holding, ...partly.map(weakened)];
}

/** The parts of each finding that lie within `limits`, with those as further reasons. One with no such part is weakened. */
export function narrowedTo(findings: Finding[], limits: Finding[]): Finding[] {
  const limitsIn = byAsset(limits);
  return findings.flatMap((finding) => {
    const shared = (limitsIn.get(finding.assetId) ?? []).filter((limit) => holdTogether(finding, limit));
    if (shared.length === 0) return weakened(finding);
    return shared.map(({ start, end, reasons }) => ({
      ...finding,
      start: Math.max(start, finding.start),
      end: Math.min(end, finding.end),
      reasons: [...finding.reasons, ...reasons],
    }));
  });
}
