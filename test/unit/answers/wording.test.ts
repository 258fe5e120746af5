import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countDifferently, figuresIn } from '../../../main/answers/numbers.ts';
import {
  addsParticulars,
  couldBeSeen,
  isNegated,
  namesBeyond,
  numbersBeyond,
} from '../../../main/answers/particulars.ts';
import { sentencesIn } from '../../../main/answers/wording.ts';
import { termsOf } from '../../../main/library/terms.ts';

test.each<[string, number[]]>([
  ['2,500 homes and 7.0 on the scale', [2500, 7]],
  ['two thousand five hundred homes', [2500]],
  ['one hundred and twenty-one sheep', [121]],
  ['one million three hundred thousand', [1_300_000]],
  ['$1.2 billion, or 3,5 percent', [1.2e9, 3.5]],
  ['a dozen boats, three four times', [12, 3, 4]],
  ['one of them left', []],
  ['４２ days', [42]],
])('the numbers in "%s"', (text, values) => {
  expect(figuresIn(text).map(({ value }) => value)).toEqual(values);
});

test('a number must be in the evidence, or near one if the claim is rough', () => {
  expect(numbersBeyond('Forty homes flooded.', '40 homes were under water.')).toEqual([]);
  expect(numbersBeyond('Fifty homes flooded in 1998.', '40 homes were under water.')).toEqual(['50', '1998']);
  expect(numbersBeyond('About 2,000 people left.', '1,950 people left.')).toEqual([]);
  expect(numbersBeyond('It was built around 1990.', 'It was built in 1987.')).toEqual(['1990']);
});

test('numbers differ only if they count the same thing', () => {
  expect(
    countDifferently(
      'It had a magnitude of 7, a magnitude 7 quake.',
      'A 6.6 magnitude quake, seven miles off.',
    ),
  ).toBe(true);
  expect(countDifferently('Forty homes flooded.', 'Three roads flooded.')).toBe(false);
});

test('a name must be in the evidence, in full or as initials', () => {
  expect(namesBeyond('Floods hit Millbrook on Friday.', 'Millbrook’s river rose.')).toEqual(['Friday']);
  expect(namesBeyond('The RNLI came.', 'We called the Royal National Lifeboat Institution.')).toEqual([]);
  expect(namesBeyond('Ada Moss left.', 'The mayor left.')).toEqual(['Ada', 'Moss']);
});

test('a merged statement may add no name, number, date or cause', () => {
  const sources = 'The bridge closed. The river rose three metres.';
  expect(addsParticulars('The river rose 3 metres and the bridge closed.', sources)).toBe(false);
  for (const addition of ['in Millbrook', 'for 2 days', 'in March', 'because the river rose'])
    expect(addsParticulars(`The bridge closed ${addition}.`, sources), addition).toBe(true);
});

test('denials are told from words that only look like them', () => {
  for (const text of ['Nobody was hurt.', 'It didn’t rain.', 'Es hat nicht geregnet.'])
    expect(isNegated(text), text).toBe(true);
  for (const text of ['No, it rained.', 'A notable non-stop storm.'])
    expect(isNegated(text), text).toBe(false);
});

test('a picture is no evidence of names, numbers, denials or what people think', () => {
  expect(couldBeSeen('A red car crosses a bridge.')).toBe(true);
  for (const claim of [
    'A car crosses Tower Bridge.',
    'Three cars cross.',
    'No car crosses.',
    'The council voted to close the bridge.',
  ])
    expect(couldBeSeen(claim), claim).toBe(false);
});

test('a script parts into sentences, however it was laid out', () => {
  const script =
    'Dr. Moss came at 8 a.m. on Friday. The U.S. Navy\r\nhelped.\r\n\r\n- A title\n2. Was it over?  ***\n川があふれた。橋が閉じた。';
  expect(sentencesIn(script)).toEqual([
    'Dr. Moss came at 8 a.m. on Friday.',
    'The U.S. Navy helped.',
    'A title',
    'Was it over?',
    '川があふれた。',
    '橋が閉じた。',
  ]);
});

test('no word of a script is lost between its sentences', async () => {
  const piece = fc.constantFrom(
    'Dr.',
    'river',
    'Moss',
    'rose.',
    'Why?',
    '\n',
    '\r\n\r\n',
    '“So”',
    'U.S.',
    '…',
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(sentencesIn(pieces.join(' ')).flatMap(termsOf)).toEqual(termsOf(pieces.join(' ')));
    }),
    { seed: 9 },
  );
});
