import { build } from './build.ts';
import { provideFfmpeg } from './provide-ffmpeg.ts';

await build();
const problem = await provideFfmpeg();
if (problem) {
  console.error(problem);
  process.exit(1);
}
