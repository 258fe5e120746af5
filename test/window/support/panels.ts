import type { Page } from 'playwright-core';

/** The parts of the window, found as a screen reader would find them. */
export function panelsOf(page: Page) {
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  return {
    search: page.getByRole('combobox', { name: 'Search' }),
    library: page.getByRole('navigation', { name: 'Library' }),
    indexing: region('Indexing'),
    results: region('Results'),
    cards: region('Results').getByRole('option'),
    matches: page.getByRole('listbox', { name: 'Results' }).getByRole('option'),
    player: region('Player'),
    timecode: page.getByRole('timer'),
    /** In, out and length. */
    marks: region('Player').getByRole('definition'),
    transcript: region('Beside the player'),
    cutList: region('Cut list'),
    clips: region('Cut list').getByRole('row'),
    dialog: page.getByRole('dialog'),
    messages: region('Messages'),
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key.replace('Ctrl', 'ControlOrMeta'));
    },
  };
}

export type Panels = ReturnType<typeof panelsOf>;
