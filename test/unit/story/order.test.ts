import { expect, it } from 'vitest';
import { orderIn } from '../../../main/story/search/order.ts';

it.each([
  ['the first time they mention the piano', { kind: 'first', event: 'they mention the piano' }],
  ['When is the last time that a dog barks?', { kind: 'last', event: 'a dog barks' }],
  ['last shot of the harbour', { kind: 'last', event: 'shot of the harbour' }],
  ['First mention of "net zero"', { kind: 'first', event: '"net zero"' }],
  ['When does Tom first apologise?', { kind: 'first', event: 'When does Tom apologise' }],
  ['Where do they kiss for the last time?', { kind: 'last', event: 'Where do they kiss' }],
  ['a red car,  just after the explosion', { kind: 'after', event: 'a red car', anchor: 'the explosion' }],
  ['What happens before the lights go out?', { kind: 'before', anchor: 'the lights go out' }],
])('reads the order in “%s”', (query, order) => {
  expect(orderIn(query)).toEqual(order);
});

it.each([
  'the first prize',
  'Where is the first aid kit?',
  'Where is Tom’s last letter?',
  'Where were you last night?',
  'what did we decide last time?',
  'a dog running after a ball',
  'a nurse looking after a child',
  'before and after',
  'Why did she leave after the call?',
  '"happily ever after the war"',
  '"the first time I saw her"',
  'the first time',
])('finds no order in “%s”', (query) => {
  expect(orderIn(query)).toBeUndefined();
});
