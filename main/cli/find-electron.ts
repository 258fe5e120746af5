import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The folder of package.json: a checkout, an installed package, or an application's archive. */
export const packageFolder = (): string =>
  dirname(dirname(createRequire(import.meta.url).resolve('#dist/desktop.js')));

const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Loading the package downloads Electron if need be. That is done apart, to keep a failure's stack trace quiet. */
function electronPath(): string | undefined {
  if (process.versions.electron) return process.execPath;
  const { status, stdout } = spawnSync(process.execPath, ['--print', "require('electron')"], {
    cwd: packageFolder(),
    encoding: 'utf8',
  });
  const path = stdout.trim().split('\n').at(-1)!;
  return status === 0 && existsSync(path) ? path : undefined;
}

/** Electron's program or, if the window cannot open on this machine, why not and how to cure it. */
export function findElectron(): { path: string; problem?: never } | { path?: never; problem: string } {
  const path = electronPath();
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const problems = [
    !path &&
      (override
        ? `There is no Electron in ${override}, which ELECTRON_OVERRIDE_DIST_PATH names.`
        : 'Electron could not be downloaded. Try again where github.com can be reached, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron 41 or newer.'),
    !hasDisplay() &&
      'There is no display. Run this in a desktop session, or put `xvfb-run -a` before the command for a virtual one.',
  ].filter(Boolean);
  return problems.length > 0 ? { problem: problems.join('\n') } : { path: path! };
}
