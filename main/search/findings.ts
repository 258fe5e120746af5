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

export const isMatch = ({ score }: { score: number }): boolean => score >= MATCH_SCORE;
export const bestFirst = (a: { score: number }, b: { score: number }): number => b.score - a.score;
/** The same ranking, but never a match. */
export const weakened = <Scored extends { score: number }>(item: Scored): Scored => ({
  ...item,
  score: item.score * 0.49,
});

export const byAsset = <Item extends { assetId: number }>(items: Item[]): Map<number, Item[]> =>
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

export const kindOf = (finding: Finding): Reason['kind'] => finding.reasons[0]!.kind;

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
