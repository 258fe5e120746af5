import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Evidence, StageName } from '../../../main/base/evidence.ts';
import { lineOfCue } from '../../../main/indexing/cue-lines.ts';
import { clusterVoices } from '../../../main/indexing/voices/clustering.ts';
import { partingAt, stretchesOf } from '../../../main/indexing/voices/stretches.ts';
import type { Library } from '../../../main/library/library.ts';
import { toBytes, toUnitLength } from '../../../native-models/vectors.ts';
import { addEvidence } from '../../support/channel-fixtures.ts';
import { libraryIn } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

/** Two prints of one person have a cosine of about 0.6, as real ones do. */
const printOf = (person: number, take: number) =>
  toUnitLength(
    Array.from(
      { length: 192 },
      (_, n) => Number(n === person) + 0.085 * Math.sin((n + 1) ** 2 * (take + 1.37)),
    ),
  );

describe('clustering', () => {
  it('numbers any people in the order in which they first speak, over a recording of any length', async () => {
    await fc.assert(
      fc.property(fc.array(fc.nat(11), { maxLength: 400, size: 'max' }), (people) => {
        const order = [...new Set(people)];
        const { voiceOf } = clusterVoices(
          people.map((person, n) => ({ vector: printOf(person, n), seconds: 2 })),
        );
        expect(voiceOf).toEqual(people.map((person) => order.indexOf(person)));
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  it('makes no new speaker of a short exclamation', () => {
    const prints = [0, 1, 0, 1].map((person, n) => ({ vector: printOf(person, n), seconds: 3 }));
    const grunt = {
      vector: toUnitLength(printOf(7, 9).map((value, n) => value + 0.3 * Number(n === 1))),
      seconds: 0.4,
    };
    expect(clusterVoices([...prints, grunt]).voiceOf).toEqual([0, 1, 0, 1, 1]);
  });
});

describe('a line that two people share', () => {
  const words = ' So we went down to the but that is not true'.split(/(?= )/).map((text, n) => {
    const start = 0.4 * n + 0.3 * Number(n >= 6);
    return { start, end: start + 0.3, text };
  });
  const line = {
    start: 0,
    end: words.at(-1)!.end,
    text: 'So we went down to the but that is not true',
    words,
  };

  it('is heard in stretches that end at its pause, and parted where the second begins', () => {
    const stretches = stretchesOf(words);
    expect(stretches.map(({ start }) => start)).toEqual([0, words[6]!.start]);
    expect(partingAt(stretches)(line).map(({ text }) => text)).toEqual([
      'So we went down to the',
      'but that is not true',
    ]);
  });

  it('stays whole if it is a subtitle', () => {
    const cue = lineOfCue({ start: 0, end: 6, text: line.text });
    expect(partingAt(stretchesOf(cue.words!))(cue)).toEqual([cue]);
  });
});

describe('names', () => {
  function analyse(library: Library, assetId: number, stage: StageName, evidence: Evidence[]) {
    const analysis = library.analyses.begin(assetId, stage, crypto.randomUUID());
    library.analyses.append(analysis.id, { reached: 100, evidence });
    library.analyses.complete(analysis);
  }

  const rangeOf = (n: number) => ({ start: 2 * n, end: 2 * n + 1.5 });

  /** Each line is one person's, and they are numbered as `numbers` says. */
  function hear(library: Library, assetId: number, people: number[], numbers = [...new Set(people)]) {
    const turns = people.map((person, n) => ({
      ...rangeOf(n),
      speaker: String(numbers.indexOf(person) + 1),
    }));
    const voices = numbers.map((person) => ({
      ...turns[people.indexOf(person)]!,
      vector: toBytes(toUnitLength(new Float32Array(192).with(person, 1))),
    }));
    analyse(library, assetId, 'voices', [...turns, ...voices]);
  }

  function setUp() {
    const { library, call } = libraryIn(scratch());
    const record = (people: number[], tags: (string | undefined)[] = []) => {
      const id = addEvidence(
        library,
        'speech',
        people.map((_, n) => ({ ...rangeOf(n), text: 'Hello', speaker: tags[n] })),
      );
      library.assets.recordFile({
        path: `/footage/${id}.mov`,
        size: 1,
        modified: 0,
        assetId: id,
        failure: null,
      });
      hear(library, id, people);
      return id;
    };
    const speakers = (id: number) => library.evidence.of(id, 'speech').map(({ speaker }) => speaker);
    return { library, call, record, speakers };
  }

  it('stays with the voice when the speakers are numbered anew', async () => {
    const { library, call, record, speakers } = setUp();
    const file = record([4, 5, 4]);
    expect(speakers(file)).toEqual(['Speaker 1', 'Speaker 2', 'Speaker 1']);
    expect(await call('nameSpeaker', { file, speaker: '1', name: ' Maria\nLopez ' })).toEqual({ lines: 2 });
    hear(library, file, [4, 5, 4], [5, 4]);
    expect(speakers(file)).toEqual(['Maria Lopez', 'Speaker 1', 'Maria Lopez']);
  });

  it('spreads to the same voice in other files, unless the user says otherwise there', async () => {
    const { library, call, record, speakers } = setUp();
    const [first, second, third] = [record([4, 5]), record([6, 4]), record([5, 6])];
    await call('nameSpeaker', { file: first, speaker: 'speaker 1', name: 'Maria' });
    expect([second, third].map(speakers)).toEqual([
      ['Speaker 1', 'Maria'],
      ['Speaker 1', 'Speaker 2'],
    ]);
    expect(library.speakers.assetsWith('Maria')).toEqual(new Set([first, second]));
    await call('nameSpeaker', { file: second, speaker: 'Maria', name: '' });
    expect([first, second].map(speakers)).toEqual([
      ['Maria', 'Speaker 2'],
      ['Speaker 1', 'Speaker 2'],
    ]);
  });

  it('takes voice tags first, and renames them', async () => {
    const { library, call, record, speakers } = setUp();
    const file = record([4, 4, 4], ['INT', undefined, 'INT']);
    await call('nameSpeaker', { file, speaker: 'INT', name: 'Ann' });
    expect(speakers(file)).toEqual(['Ann', 'Speaker 1', 'Ann']);
    expect(library.speakers.names()).toEqual(['Ann', 'INT']);
    await call('nameSpeaker', { file, speaker: 'Ann', name: '' });
    expect(speakers(file)).toEqual(['INT', 'Speaker 1', 'INT']);
  });

  it('gives one line to someone else, who keeps it when either is renamed', async () => {
    const { library, call, record, speakers } = setUp();
    const file = record([4, 5, 4]);
    await call('nameSpeaker', { file, line: library.evidence.of(file, 'speech')[2]!.id, name: 'Speaker 2' });
    await call('nameSpeaker', { file, speaker: '2', name: 'Tom' });
    await call('nameSpeaker', { file, speaker: '1', name: 'Maria' });
    expect(speakers(file)).toEqual(['Maria', 'Tom', 'Tom']);
  });

  it('says who there is when asked for someone else', async () => {
    const { call, record } = setUp();
    const file = record([4, 5]);
    await expect(call('nameSpeaker', { file, speaker: 'Bo', name: 'x' })).rejects.toThrow(
      'Speaker 1, Speaker 2',
    );
    await expect(call('nameSpeaker', { file, speaker: '1', name: 'x'.repeat(101) })).rejects.toThrow(
      'too long',
    );
    await expect(call('nameSpeaker', { file, name: 'x' })).rejects.toThrow('give a speaker or a line');
  });
});
