import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mayNameAThing, readShotWords } from '../../../main/search/shots/shot-words.ts';
import { aliasesOf, readSpeakerWords } from '../../../main/search/speakers/speaker-words.ts';

const PANS = ['pan left', 'pan right'];

describe('shot words', () => {
  it.each([
    ['close-up', { size: 'close-up', subject: '' }],
    ['A close up of hands.', { size: 'close-up', subject: 'hands' }],
    ['medium close-up of a woman', { size: 'medium', subject: 'a woman' }],
    ['wide shot of the harbour', { size: 'wide', subject: 'the harbour' }],
    ['the harbour, wide shot', { size: 'wide', subject: 'the harbour' }],
    ['a dog in close-up', { size: 'close-up', subject: 'a dog' }],
    ['slow pan across mountains', { moves: PANS, subject: 'mountains' }],
    ['camera pans left', { moves: ['pan left'], subject: '' }],
    ['pan left to right', { moves: ['pan right'], subject: '' }],
    ['shaky footage', { moves: ['shaky'], subject: '' }],
    ['static wide shot of a street', { size: 'wide', moves: ['still'], subject: 'a street' }],
    ['zoom in on a face', { moves: ['zoom in'], subject: 'a face' }],
    ['tilt up to the tower', { moves: ['tilt up'], subject: 'the tower' }],
  ])('reads "%s"', (query, asked) => expect(readShotWords(query)).toEqual(asked));

  it.each([
    'eggs in a pan',
    'a pan of lasagne',
    'a wide river',
    'a long road',
    'still life with apples',
    'close the door',
    'cups on a table',
    'a panda',
    'a shot of a dog',
    'how do I zoom in?',
    'a camera',
  ])('leaves "%s" alone', (query) => expect(readShotWords(query)).toBeUndefined());

  it('knows when they may be a thing in the picture', () => {
    expect(['pan', 'a pan over a fire', 'tripod', 'pan left', 'panning'].map(mayNameAThing)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});

describe('speakers in a query', () => {
  const aliases = aliasesOf(['María López', 'Tom', 'Tom Baker', 'C++ (guest)', 'The Narrator']);
  const maria = ['María López'];

  it.each([
    ['maria', { form: 'turns', names: maria, subject: '' }],
    ['Lopez speaking', { form: 'turns', names: maria, subject: '' }],
    ['Maria Lopez talks about the harbour.', { form: 'says', names: maria, subject: 'the harbour' }],
    ['where Maria says "good morning"', { form: 'says', names: maria, subject: '"good morning"' }],
    ['When does Maria mention the storm?', { form: 'says', names: maria, subject: 'the storm' }],
    ['What did Tom Baker say about money?', { form: 'asked', names: ['Tom Baker'], subject: 'money' }],
    ['Tom in the kitchen', { form: 'during', names: ['Tom'], subject: 'in the kitchen' }],
    ['close-up of Maria', { form: 'during', names: maria, subject: 'close-up' }],
    ['narrator', { form: 'turns', names: ['The Narrator'], subject: '' }],
  ])('reads "%s"', (query, asked) => expect(readSpeakerWords(query, aliases)).toEqual(asked));

  it.each(['the harbour', 'tomatoes', 'Why does Maria leave?', 'a letter to Tom'])(
    'leaves "%s" alone',
    (query) => expect(readSpeakerWords(query, aliases)).toBeUndefined(),
  );

  it('finds anyone by their own name, whatever marks it holds', async () => {
    await fc.assert(
      fc.property(fc.stringMatching(/^[a-z][a-z.*+?()[\]\\$^'-]{0,6}[a-z]$/), (name) => {
        expect(readSpeakerWords(`${name} talks about rain`, aliasesOf([name]))).toMatchObject({
          names: [name],
          subject: 'rain',
        });
      }),
      { seed: 1 },
    );
  });
});
