import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { YAMNET } from '../../../native-models/catalogue/ready-made.ts';
import { provideFiles } from '../../../native-models/model-files.ts';
import type { Job } from '../../base/job.ts';
import { termsOf } from '../../library/terms.ts';
import { BROAD, FILLER, OTHER_NAMES } from './vocabulary.ts';

export interface SoundClass {
  index: number;
  name: string;
  isBroad: boolean;
}

/** One way of calling a class. */
export interface Phrase {
  text: string;
  stems: string[];
  soundClass: SoundClass;
}

/** Enough of English endings to bring "sneezes", "sneezing" and "sneeze" together. */
const stemOf = (word: string) =>
  word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^s])s$/, '')
    .replace(/(?<=[aeiouy].*)(?<=...)(ing|ed|e)$/, '')
    .replace(/(.)\1$/, '$1');

const FILLER_STEMS = new Set(termsOf(FILLER).map(stemOf));
export const stemsOf = (text: string): string[] =>
  [...new Set(termsOf(text).map(stemOf))].filter((stem) => !FILLER_STEMS.has(stem));

function phrasesIn(classMap: string): Phrase[] {
  return parse<{ display_name: string }>(classMap, { columns: true }).flatMap(
    ({ display_name: full }, index) => {
      const key = full.split(',')[0]!;
      const plain = full.replace(/ \(.*\)/, '');
      // Some names go on after their comma, where others give a synonym. A rooster is asked for by its crowing.
      const names = /^(Inside|Outside|Dishes),/.test(plain)
        ? [plain]
        : plain.replace(', rooster', '').split(', ');
      const soundClass = { index, name: names[0]!, isBroad: BROAD.has(key) };
      return [...names, ...((OTHER_NAMES[full] ?? OTHER_NAMES[key])?.split(', ') ?? [])]
        .filter((text) => text !== 'etc.')
        .map((text) => ({ text: text.toLowerCase(), stems: stemsOf(text), soundClass }));
    },
  );
}

export async function readPhrases(job: Job): Promise<Phrase[]> {
  const files = await provideFiles(YAMNET, job);
  return phrasesIn(readFileSync(files['yamnet_class_map.csv'], 'utf8'));
}

/** The sound model's classes, each at its own index. */
export const soundClasses = async (job: Job): Promise<SoundClass[]> => [
  ...new Set((await readPhrases(job)).map(({ soundClass }) => soundClass)),
];
