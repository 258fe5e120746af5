import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { unwatchedJob as job } from '../../main/base/job.ts';
import { transcribe } from '../../main/indexing/transcriber.ts';
import { probe } from '../../main/media/probe.ts';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { sharedPath } from '../support/shared.ts';
import { lacks } from '../support/small-models.ts';

const models = new ModelPool();
afterAll(() => models[Symbol.dispose]());

const labelsOf = (folder: string) =>
  readFileSync(sharedPath('data', folder, 'labels.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { file: string; language?: string; class?: string });

async function linesIn(folder: string, file: string) {
  const path = sharedPath('data', folder, file);
  const chunks = transcribe({ path, media: await probe(path) }, { from: 0, size: 'base' }, { models, job });
  return (await Array.fromAsync(chunks)).flatMap(({ lines }) => lines);
}

test.concurrent.for(labelsOf('speech').filter(({ language }) => language !== 'en'))(
  'speech in $language is told as such',
  async ({ file, language }) => {
    expect(new Set((await linesIn('speech', file)).map((line) => line.language))).toEqual(
      new Set([language]),
    );
  },
);

const oneOfEachSound = [...new Map(labelsOf('sounds').map((label) => [label.class, label])).values()];
/** Bursts that the recogniser takes for words unless it is given a whole window. */
const likeVoices = labelsOf('sounds').filter(({ file }) => /3-141684|3-143119|4-171519/.test(file));

test.skipIf(lacks('voice')).concurrent.for([...oneOfEachSound, ...likeVoices])(
  'no words are heard in $class',
  async ({ file }) => {
    expect(await linesIn('sounds', file)).toEqual([]);
  },
);
