import { build } from './build.ts';
import { provideFfmpeg } from './provide-ffmpeg.ts';

await build();
// A command that needs ffmpeg says so itself; `doctor` and `settings` must run without it.
await provideFfmpeg();
await import(import.meta.resolve('#dist/cli.js'));
