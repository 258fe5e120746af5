import { describe, expect, test } from 'vitest';
import { controlsIn } from '../../../main/guide/controls.ts';
import { parseGuide } from '../../../main/guide/written-guide.ts';

const STEPS = ['Open the Color page', 'Add a serial node', 'Raise the gain to 1.2'];
const titlesOf = (text: string) => parseGuide(text, 'guide.md').steps.map((step) => step.text);
const listed = (mark: (number: number, step: string) => string, between = '\n') =>
  STEPS.map((step, n) => mark(n + 1, step)).join(between);
const numbered = listed((n, step) => `${n}. ${step}`);

describe('a written guide', () => {
  test.for(
    Object.entries({
      numbers: numbered,
      'Windows line ends and a byte-order mark': `\ufeff${numbered.replaceAll('\n', '\r\n')}\r\n`,
      brackets: listed((n, step) => `(${n}) ${step}`),
      'no space after the number': listed((n, step) => `${n})${step}`),
      'indented tabs from a word processor': listed((n, step) => `\t${n}.\t${step}`),
      'the word "step"': listed((n, step) => `Step ${n}: ${step}`),
      'bold step labels': listed((n, step) => `**Step ${n}:** ${step}`, '\n\n'),
      'labels on lines of their own': listed((n, step) => `Step ${n}\n${step}`, '\n\n'),
      'the quoting of an email': listed((n, step) => `> > ${n}. ${step}`),
      bullets: listed((_, step) => `• ${step}`),
      'check boxes and emphasis': listed((_, step) => `- [ ] **${step}**`),
      headings: `# Grade\n\nSome words.\n\n${listed((n, step) => `## ${n}. ${step}\n\n- a tip\n- another\n`)}`,
      'plain headings': `# Grade\n\n## Introduction\n\nHello.\n\n${listed((_, step) => `## ${step}\n\nMore.\n`)}`,
      paragraphs: listed((_, step) => `${step}. It takes a moment.`, '\n\n'),
      lines: STEPS.join('\n'),
      'one wrapped paragraph': `${STEPS.join('. ')}.`.replace('a serial', 'a\nserial'),
      'front matter, a preamble and a list of what is needed': `---\ntags: [a]\n---\nIntro.\n\nYou will need:\n\n- Resolve\n- A clip\n\n${numbered}`,
      'nested notes': listed((n, step) => `${n}. ${step}\n   - a note\n   - another`),
      'code between the steps': listed((n, step) => `${n}. ${step}\n\n\`\`\`\n4. not a step\n\`\`\`\n`),
    }),
  )('has the same steps with %s', ([, text]) => {
    expect(titlesOf(text)).toEqual(STEPS);
  });

  test('keeps its title, all the words of a step, and keys in angle brackets', () => {
    const { title, steps } = parseGuide(
      '# Look &amp; feel\n\n1. Press <Enter>. Then wait.\n2. Hit <kbd>Alt+S</kbd>',
      'a',
    );
    expect(title).toBe('Look & feel');
    expect(steps).toMatchObject([
      { text: 'Press <Enter>', detail: 'Press <Enter>. Then wait.' },
      { text: 'Hit Alt+S', shortcuts: ['Alt+S'] },
    ]);
  });

  test.for([
    ['# Only a title', /holds no steps/],
    ['1\0.\0 \0a\0', /not UTF-8/],
    ['1. Cut\n'.repeat(501), /501 steps/],
    ['a\n'.repeat(100_001), /over the limit/],
  ] as const)('is refused with its cause (%#)', ([text, cause]) => {
    expect(() => titlesOf(text)).toThrow(cause);
  });
});

test.for([
  ['Choose File > Save As, or press Ctrl+Shift+S.', ['File > Save As'], ['Ctrl+Shift+S']],
  ['Now choose View, Fit on Screen, to enlarge it.', ['View > Fit on Screen'], []],
  ['go to the color menu and choose nodes then press option s', ['Color > Nodes'], ['Option+S']],
  ['Use ⇧⌘K, then hit enter.', [], ['Shift+Cmd+K', 'Enter']],
  ['Shift a clip left, and hit a wall. This control is the option I like.', [], []],
] as const)('the controls in "%s" are found', ([text, menus, shortcuts]) => {
  expect(controlsIn(text)).toEqual({ menus, shortcuts });
});

test('a shortcut that is shown counts, but not the list in an open menu', () => {
  expect(controlsIn('', [['Alt+S'], ['Cut Ctrl+X', 'Copy Ctrl+C', 'Paste Ctrl+V']]).shortcuts).toEqual([
    'Alt+S',
  ]);
});
