import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import which from 'which';
import { RushesError } from '../base/errors.ts';
import { cacheFolder } from '../base/folders.ts';
import { readSettings } from '../base/settings.ts';

export type Tool = 'ffmpeg' | 'ffprobe';

const BUNDLING_PACKAGES = { ffmpeg: 'ffmpeg-static', ffprobe: '@derhuerst/ffprobe-static' };

const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install ffmpeg',
  win32: 'winget install Gyan.FFmpeg',
};

/** Where set-up installs conda-forge's build when there is no other. */
export const condaFolder = (): string => cacheFolder('ffmpeg');

function bundledPath(tool: Tool): string | undefined {
  try {
    const path = createRequire(import.meta.url)(BUNDLING_PACKAGES[tool]) as string | null;
    return path?.replace('app.asar', 'app.asar.unpacked');
  } catch {
    // The package is optional: it is absent wherever its download failed.
    return undefined;
  }
}

/** The user's setting, else the bundled build, else PATH, else the build that set-up installed. */
export function findTool(tool: Tool): string {
  const chosen = readSettings()[tool];
  if (chosen) {
    if (existsSync(chosen)) return chosen;
    throw new RushesError(
      'tool-missing',
      `The ${tool} setting names ${chosen}, which does not exist. To clear it: rushes settings ${tool} auto`,
    );
  }
  const bundled = bundledPath(tool);
  if (bundled && existsSync(bundled)) return bundled;
  // An application that the Finder opens does not have Homebrew in its PATH.
  const homebrew = process.platform === 'darwin' ? [`/opt/homebrew/bin/${tool}`] : [];
  const found = [
    tool,
    ...homebrew,
    join(condaFolder(), 'bin', tool),
    join(condaFolder(), 'Library', 'bin', tool),
  ]
    .values()
    .map((candidate) => which.sync(candidate, { nothrow: true }))
    .find(Boolean);
  if (found) return found;
  const command = INSTALL_COMMANDS[process.platform] ?? 'sudo apt install ffmpeg';
  throw new RushesError('tool-missing', `${tool} was not found. Install it with: ${command}`);
}
