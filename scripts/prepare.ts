// npm runs this before it packs, and when it installs from a git URL.
import { build } from './build.ts';

await build();
