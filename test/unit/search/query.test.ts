import { describe, expect, test } from 'vitest';
import { termsOf } from '../../../main/library/terms.ts';
import { whereAll } from '../../../main/search/combine.ts';
import { gatherHits, isMatch } from '../../../main/search/findings.ts';
import type { Hit } from '../../../main/search/hit.ts';
import { likeTakes } from '../../../main/search/like-takes.ts';
import { clausePairs, splitQuotes, toPart } from '../../../main/search/query.ts';
import { findClosest, findExactly, spokenTerms } from '../../../main/search/wording.ts';

describe('reading a query', () => {
  test.each([
    ['the sound of rain', 'sound', 'rain'],
    ['Applause can be heard.', 'sound', 'Applause'],
    ['a sign that says No Entry', 'text', 'No Entry'],
    ['someone says good morning', 'speech', 'good morning'],
    ['b-roll of the harbour', 'picture', 'the harbour'],
    ['a dog on a sofa', undefined, 'a dog on a sofa'],
  ])('"%s" names the channel %s', (query, channel, text) => {
    expect([toPart(query).channel, toPart(query).text]).toEqual([channel, text]);
  });

  test('quoted phrases come out, with the wording that names their channel', () => {
    const { phrases, rest } = splitQuotes('a beach while someone says “look out”');
    expect(phrases).toEqual([{ text: 'look out', exact: true, channel: 'speech' }]);
    expect(rest.trim()).toBe('a beach');
    expect(splitQuotes('a 12" record').phrases).toEqual([]);
  });

  test('a compound query parts at its last joint first', () => {
    const [last] = clausePairs('a man with a hat, with the sound of waves');
    expect(last!.parts).toMatchObject([{ text: 'a man with a hat' }, { text: 'waves', channel: 'sound' }]);
  });
});

describe('finding wording', () => {
  const spoken = spokenTerms(
    'well the snub nose princesses sat on opposedored chairs and said the end'
      .split(' ')
      .map((text, n) => ({ text, start: n, end: n + 1 })),
  );

  test('exact words are found at every place', () => {
    expect(findExactly(['the'], spoken).map(({ first }) => first)).toEqual([1, 11]);
    expect(findExactly(['the', 'nose'], spoken)).toEqual([]);
  });

  test('a line is found though it was misheard, and another is not', () => {
    expect(findClosest(termsOf('the snubnosed princesses sat on upholstered chairs'), spoken)).toMatchObject({
      first: 1,
      last: 8,
      share: expect.closeTo(0.85, 1) as number,
    });
    expect(findClosest(termsOf('a quarterly report about taxation'), spoken)!.share).toBeLessThan(0.5);
  });
});

describe('joining hits', () => {
  const hit = (channel: Hit['channel'], start: number, end: number, score = 0.9, text?: string): Hit => ({
    assetId: 1,
    channel,
    start,
    end,
    score,
    text,
  });
  const ranges = (findings: ReturnType<typeof gatherHits>) =>
    findings.filter(isMatch).map(({ start, end }) => [start, end]);

  test('hits that touch are one range, but a weak one widens nothing', () => {
    expect(
      ranges(gatherHits([hit('picture', 0, 4), hit('picture', 4.3, 6), hit('picture', 6, 30, 0.3)])),
    ).toEqual([[0, 6]]);
  });

  test('words on screen keep their own time within the shot that shows them', () => {
    const [found, ...others] = gatherHits([hit('picture', 0, 12, 0.99), hit('text', 2, 5, 0.8)]);
    expect([found, others]).toMatchObject([
      { start: 2, end: 5, reasons: [{ kind: 'text' }, { kind: 'picture' }] },
      [],
    ]);
  });

  test('two parts match only where both hold, and each alone is weaker', () => {
    const both = whereAll([
      gatherHits([hit('picture', 0, 20), hit('picture', 40, 50)]),
      gatherHits([hit('sound', 8, 19), hit('sound', 49.5, 60)]),
    ]);
    expect(ranges(both)).toEqual([[8, 20]]);
    expect(both.filter((finding) => !isMatch(finding)).map(({ start }) => start)).toEqual([40, 49.5]);
  });

  test('a sure part vouches for a doubtful one, but not for a missing third', () => {
    const [picture, sound] = [[hit('picture', 0, 9, 0.99)], [hit('sound', 1, 8, 0.3)]].map(gatherHits);
    expect(ranges(whereAll([picture!, sound!]))).toEqual([[0, 9]]);
    expect(ranges(whereAll([picture!, [], picture!]))).toEqual([]);
  });

  test('takes of one line fold together', () => {
    const lines = [
      'We never went back there again.',
      'Something else was said here.',
      'We never went back there, again!',
    ];
    expect(
      likeTakes(gatherHits(lines.map((text, n) => hit('speech', 10 * n, 10 * n + 3, 0.9, text)))),
    ).toEqual([0, undefined, 0]);
  });
});
