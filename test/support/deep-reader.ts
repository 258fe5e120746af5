import type { Asked, Scripted } from './scripted-server.ts';

export const linesShown = ({ material }: Asked): string[] =>
  (material.scenes as { lines: string[] }[]).flatMap(({ lines }) => lines);

/**
 * A script for a deep search's language model. It passes the trial scene, and then chooses the lines that hold
 * these words, or gives this reply.
 */
export const choosing =
  (choice: Record<'first' | 'key' | 'last', string> | { found: boolean }) =>
  (asked: Asked): Scripted => {
    if (asked.wants.includes('searches')) {
      const evidence = 'One of them is caught in a lie.';
      return { seeks: 'a turn in the story', evidence, searches: ['Why did you lie to me?', '?!'] };
    }
    const numberOf = (words: string) => 1 + linesShown(asked).findIndex((line) => line.includes(words));
    const rent = numberOf('The rent is three months late');
    if (rent > 0) return { reasoning: '', found: true, moments: [{ key: rent, first: rent, last: rent }] };
    if ('found' in choice) return choice;
    return {
      reasoning: 'The ticket shows that Tom never left town, and Mara walks out.',
      found: true,
      moments: [{ key: numberOf(choice.key), first: numberOf(choice.first), last: numberOf(choice.last) }],
    };
  };
