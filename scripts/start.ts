import { openWindow } from '../main/cli/open-window.ts';
import { build } from './build.ts';
import { provideFfmpeg } from './provide-ffmpeg.ts';

await build();
// The window opens without ffmpeg too: its settings are one place to name one.
const missingFfmpeg = await provideFfmpeg();
if (missingFfmpeg) console.error(missingFfmpeg);

await openWindow(process.argv.slice(2), 'npm run --silent rushes --');
