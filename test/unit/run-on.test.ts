import { expect, test } from 'vitest';
import { runsOn } from '../../native-models/adapters/speech/run-on.ts';

const talk = (length: number, first = 100) => Array.from({ length }, (_, n) => first + n);
const repeated = (phrase: number[], times: number) => Array.from({ length: times }, () => phrase).flat();

test('a window is stopped at more tokens than are said in its time', () => {
  expect(runsOn(talk(200), 30)).toBe(false);
  expect(runsOn(talk(200), 10)).toBe(true);
  expect(runsOn(talk(440), 30)).toBe(true);
});

test('a loop is stopped long before that', () => {
  expect(runsOn([...talk(30), ...repeated(talk(12, 0), 10)], 30)).toBe(true);
  expect(runsOn(repeated([7], 120), 30)).toBe(true);
});

test('a chant, and a chorus that is sung again, are not loops', () => {
  expect(runsOn([...talk(60), ...repeated(talk(6, 0), 12)], 30)).toBe(false);
  expect(runsOn(repeated(talk(35), 4), 30)).toBe(false);
});
