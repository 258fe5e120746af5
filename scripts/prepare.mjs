// npm runs this after installing a checkout's packages, before it packs, and when it installs from a git URL.
// Plain JavaScript, because it runs on the machine's own Node if those packages are not there.
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/esbuild/package.json')) {
  console.error(`With --global, npm does not install the tools that build Rushes. Pack it first:
  npm install --global "./$(npm pack --silent GIT-URL-OR-FOLDER)"`);
  process.exit(1);
}
const { build } = await import('./build.ts');
await build();
