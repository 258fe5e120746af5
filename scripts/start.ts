import { spawn } from 'node:child_process';
import { build } from './build.ts';
import { findElectron } from './find-electron.ts';
import { provideFfmpeg } from './provide-ffmpeg.ts';

const WITHOUT_A_WINDOW = `The command line does the same job:
  npm run --silent rushes -- add FOLDER
  npm run --silent rushes -- search "a dog on a beach"
  npm run --silent rushes -- export --help`;

function refuse(problem: string): never {
  console.error(`The window cannot open.\n${problem}\n\n${WITHOUT_A_WINDOW}`);
  process.exit(1);
}

await build();
// The window opens without ffmpeg too: its settings are one place to name one.
const missingFfmpeg = await provideFfmpeg();
if (missingFfmpeg) console.error(missingFfmpeg);

const args = process.argv.slice(2);
const electron = findElectron();
if (electron.problem !== undefined) refuse(electron.problem);
if (process.platform === 'linux' && process.getuid?.() === 0 && !args.includes('--no-sandbox')) {
  refuse('Chromium’s sandbox does not run as root. Run as another user, or: npm start -- --no-sandbox');
}

// Terminals inside Electron editors set this, and it would start Node in place of the window.
const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
const child = spawn(electron.path, ['.', ...args], { stdio: 'inherit', env });
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
child.once('exit', (code) => process.exit(code ?? 1));
