import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { AxeResults } from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { changeSettings } from '../../../main/base/settings.ts';
import { electron, PATIENCE_MILLISECONDS } from './launch.ts';

const PATIENCE = { timeout: PATIENCE_MILLISECONDS, interval: 50 };
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Tests that need a window. Where none can open they are skipped with the reason, or fail if RUSHES_NO_SKIP is 1. */
export function describeWindow(name: string, body: () => void): void {
  const { problem } = electron;
  // oxlint-disable-next-line vitest/no-conditional-tests
  if (problem === undefined) {
    // The automatic choice would time the recognisers first.
    changeSettings({ speechModel: 'tiny' });
    describe(`${name}`, () => {
      body();
    });
  } else {
    test(`${name}`, ({ skip }) => {
      expect(process.env.RUSHES_NO_SKIP, problem).not.toBe('1');
      console.warn(`Skipped: ${problem}`);
      skip(problem);
    });
  }
}

export const expectSoon = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, PATIENCE);

export const expectText = (locator: Locator) =>
  expectSoon(async () => (await locator.allInnerTexts()).join('\n'));

/** Checks the page as it is now with axe-core. If RUSHES_SCREENSHOTS names a folder, a picture of it goes there. */
export async function expectAccessible(page: Page, state: string): Promise<void> {
  const folder = process.env.RUSHES_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${state}.png`) });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate<AxeResults>(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(found, state).toEqual([]);
}
