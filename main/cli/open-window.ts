import { findElectron, packageFolder } from './find-electron.ts';
import { handOver } from './hand-over.ts';

/** Opens the window, and ends when it closes. `rushes` is how this user starts the command line. */
export function openWindow(args: string[], rushes: string): Promise<never> {
  function refuse(problem: string): never {
    console.error(`The window cannot open.
${problem}

The command line does the same job:
  ${rushes} add FOLDER
  ${rushes} search "a dog on a beach"
  ${rushes} export --help`);
    process.exit(1);
  }

  const electron = findElectron();
  if (electron.problem !== undefined) refuse(electron.problem);
  if (process.platform === 'linux' && process.getuid?.() === 0 && !args.includes('--no-sandbox')) {
    refuse(`Chromium’s sandbox does not run as root. Run as another user, or: ${rushes} window --no-sandbox`);
  }
  // Terminals inside Electron editors set this, and it would start Node in place of the window.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  return handOver(electron.path, [packageFolder(), ...args], env);
}
