import type { Asked, Scripted } from './scripted-server.ts';

const linesShown = ({ material }: Asked): string[] =>
  (material.scenes as { lines: string[] }[]).flatMap(({ lines }) => lines);

type Beat = Record<'first' | 'key' | 'last', string>;

const quoting = ({ first, key, last }: Beat) => ({
  answeringLineText: key,
  setUpLineText: first,
  reactionLineText: last,
});

/**
 * A script for a deep search's language model. It passes the trial scene, and then quotes these words, or
 * gives this reply.
 */
export const choosing =
  (choice: Beat | { found: boolean }) =>
  (asked: Asked): Scripted => {
    if (asked.wants.includes('searches')) {
      const evidence = 'One of them is caught in a lie.';
      return { seeks: 'a turn in the story', evidence, searches: ['Why did you lie to me?', '?!'] };
    }
    const rent = 'The rent is three months late';
    if (linesShown(asked).some((line) => line.includes(rent)))
      return { reasoning: '', found: true, moments: [quoting({ key: rent, first: '', last: '' })] };
    if ('found' in choice) return choice;
    const reasoning = 'The ticket shows that Tom never left town, and Mara walks out.';
    return { reasoning, found: true, moments: [quoting(choice)] };
  };
