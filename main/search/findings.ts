import { groupNearby, lengthOf, overlapOf, type Range, spanOf } from '../time/ranges.ts';
import { type Hit, MATCH_SCORE } from './hit.ts';
import type { Key, Reason } from './moment.ts';

/** A range that one or more hits agree on. It becomes a moment once it has a file. */
export interface Finding extends Range {
  assetId: number;
  score: number;
  reasons: Reason[];
  key?: Key;
  look?: Float32Array;
}

/** Ranges closer than this are one range. */
const JOIN_SECONDS = 0.5;
/** Where a sound or a line starts this near the edge of its shot, an editor would take the shot's edge. */
const NEAR_EDGE_SECONDS = 2;

export const isMatch = ({ score }: { score: number }): boolean => score >= MATCH_SCORE;
export const bestFirst = (a: { score: number }, b: { score: number }): number => b.score - a.score;
/** The same ranking, but never a match. */
export const weakened = <Scored extends { score: number }>(item: Scored): Scored => ({
  ...item,
  score: item.score * 0.49,
});

const byAsset = <Item extends { assetId: number }>(items: Item[]) =>
  Map.groupBy(items, ({ assetId }) => assetId);

/** Joins one channel's hits that touch. A weak hit never widens a match. */
function joinTouching(hits: Hit[]): Finding[] {
  return [...Map.groupBy(hits, (hit) => `${hit.channel} ${isMatch(hit)}`).values()]
    .flatMap((alike) => groupNearby(alike, JOIN_SECONDS))
    .map((group) => {
      const { assetId, channel, score, text, look, key } = group.toSorted(bestFirst)[0]!;
      const range = spanOf(group);
      return { ...range, assetId, score, look, key, reasons: [{ ...range, kind: channel, text }] };
    });
}

const kindOf = (finding: Finding) => finding.reasons[0]!.kind;

/** Whether `other` tells of the same thing as `kept`, so that it adds a reason and not a range. */
function repeats(other: Finding, kept: Finding): boolean {
  const shared = overlapOf(other, kept);
  // The picture model can read, but only the text channel knows when the words come and go.
  if (kindOf(other) === 'picture' && kindOf(kept) === 'text') return shared > 0.5 * lengthOf(kept);
  return (
    shared > 0.5 * lengthOf(spanOf([other, kept])) ||
    (kindOf(other) === kindOf(kept) && shared > 0.5 * lengthOf(other))
  );
}

/** The findings for one part of a query, from all the channels that were asked. */
export function gatherHits(hits: Hit[]): Finding[] {
  const rank = (finding: Finding) => finding.score + Number(isMatch(finding) && kindOf(finding) === 'text');
  return [...byAsset(hits).values()].flatMap((own) => {
    const kept: Finding[] = [];
    for (const finding of joinTouching(own).sort((a, b) => rank(b) - rank(a))) {
      const twin = kept.find((other) => repeats(finding, other));
      if (!twin) kept.push(finding);
      else if (kindOf(twin) !== kindOf(finding) && isMatch(finding)) {
        twin.reasons.push(...finding.reasons);
        twin.score = 1 - (1 - twin.score) * (1 - finding.score);
        twin.look ??= finding.look;
      }
    }
    return kept;
  });
}

function shareOf(a: Finding, b: Finding): Finding {
  const [shot, other] = kindOf(b) === 'picture' ? [b, a] : [a, b];
  const slack = kindOf(shot) === 'picture' && kindOf(other) === 'sound' ? NEAR_EDGE_SECONDS : 0;
  return {
    assetId: a.assetId,
    start: other.start - shot.start > slack ? other.start : shot.start,
    end: shot.end - other.end > slack ? other.end : shot.end,
    score: Math.min(a.score, b.score),
    reasons: [...a.reasons, ...b.reasons],
    look: a.look ?? b.look,
    key: [a.key, b.key].find((key) => key && overlapOf(key, a) > 0 && overlapOf(key, b) > 0),
  };
}

/** Two ranges that only brush at a cut do not hold together. */
const holdTogether = (a: Range, b: Range) =>
  overlapOf(a, b) > Math.min(1.5, 0.5 * lengthOf(a), 0.5 * lengthOf(b));

/** Where both hold. What holds without the other is kept as a weaker result. */
export function whereBoth(first: Finding[], second: Finding[]): Finding[] {
  const [these, those] = [first.filter(isMatch), second.filter(isMatch)];
  const others = byAsset(those);
  const pairs = these.flatMap((a) =>
    (others.get(a.assetId) ?? []).filter((b) => holdTogether(a, b)).map((b) => [a, b] as const),
  );
  const paired = new Set(pairs.flat());
  const both = pairs.map(([a, b]) => shareOf(a, b));
  const alone = [...first, ...second].filter((finding) => !paired.has(finding));
  return [...both, ...alone.map(weakened)];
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
