import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { chromium, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { ELECTRON_SWITCHES, PATIENCE_MILLISECONDS, PROJECT } from '../window/support/launch.ts';

/** A user's shell: with neither the checkout's programs, its Node among them, nor what npm sets for a script. */
export const USERS_ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|NODE_PATH|VITEST)/.test(name),
    ),
  ),
  PATH: process.env
    .PATH!.split(':')
    .filter((folder) => !folder.startsWith(PROJECT))
    .join(':'),
};

/** The standard output of a program that must succeed. */
export async function run(program: string, args: string[], cwd: string, env = USERS_ENV): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 })).stdout;
}

/** Starts the window as a user would. Playwright's own launch needs an inspector, which the fuses forbid. */
export async function openWindow(
  program: string,
  args: string[],
  cwd: string,
): Promise<{ page: Page; close: () => Promise<number | null> }> {
  const child = spawn(program, [...args, ...ELECTRON_SWITCHES, '--remote-debugging-port=0'], {
    cwd,
    env: USERS_ENV,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit') as Promise<[number | null]>;
  onTestFinished(async () => {
    if (child.kill()) await exited;
  });
  const said: string[] = [];
  const address = await new Promise<string>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      said.push(line);
      if (line.startsWith('DevTools listening on ')) resolve(line.split(' ').at(-1)!);
    });
    exited.then(() => reject(new Error(said.join('\n'))), reject);
  });
  const context = (await chromium.connectOverCDP(address, { timeout: PATIENCE_MILLISECONDS })).contexts()[0]!;
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  return { page, close: () => page.close().then(async () => (await exited)[0]) };
}

/** Checks that selects.xml in `folder` holds the second of the four-second shots of shapes.mov. */
export function expectSecondShotExported(folder: string): void {
  expect(readFileSync(join(folder, 'selects.xml'), 'utf8')).toMatch(
    /<xmeml.*<in>100<\/in>\s*<out>200<\/out>.*shapes\.mov<\/pathurl>/s,
  );
}
