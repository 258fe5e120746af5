import { dot } from '../../native-models/vectors.ts';
import { termsOf } from '../library/terms.ts';
import type { Finding } from './findings.ts';

const SAME_PICTURE = 0.92;
const SAME_WORDS = 0.8;
const LEAST_WORDS = 4;
/** Further down the list nobody compares takes, and the comparisons grow with the square. */
const MOST_COMPARED = 200;

function wordsOf({ reasons }: Finding): Set<string> {
  return new Set(reasons.flatMap(({ kind, text = '' }) => (kind === 'speech' ? termsOf(text) : [])));
}

/** For each finding that is another take of the same picture or the same line, the number of the first such. */
export function likeTakes(findings: Finding[]): (number | undefined)[] {
  const takes = findings
    .slice(0, MOST_COMPARED)
    .map((finding) => ({ look: finding.look, words: wordsOf(finding) }));
  const groups: (number | undefined)[] = [];
  const leaders: number[] = [];
  for (const [n, { look, words }] of takes.entries()) {
    const leader = leaders.find((candidate) => {
      const other = takes[candidate]!;
      if (words.size < LEAST_WORDS)
        return other.words.size < LEAST_WORDS && look && other.look && dot(look, other.look) >= SAME_PICTURE;
      return words.intersection(other.words).size >= SAME_WORDS * Math.max(words.size, other.words.size);
    });
    if (leader === undefined) leaders.push(n);
    else groups[n] = groups[leader] = leader;
  }
  return groups;
}
