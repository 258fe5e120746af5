import { existsSync, globSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { BuildOptions } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { noticesOf } from './packaging/notices.ts';

const STAMP = 'dist/.built';
const SOURCES = ['{main,native-models,preload,renderer}/**', 'scripts/build.ts', 'package*.json'];

/** What bundled CommonJS packages expect to find. */
const COMMON_JS =
  "const require = process.getBuiltinModule('module').createRequire(import.meta.url), __filename = import.meta.filename;";

const BUNDLES: BuildOptions[] = [
  {
    entryPoints: {
      cli: 'main/cli/main.ts',
      'model-host': 'native-models/host/main.ts',
      'scan-thread': 'main/search/vectors/scan-thread.ts',
      worker: 'main/desktop/worker.ts',
    },
    platform: 'node',
    target: 'node24',
    format: 'esm',
    splitting: true,
    // The packages that every command loads are bundled: their hundreds of files take a tenth of a second to find.
    external: Object.keys(manifest.dependencies),
    banner: { js: `#!/usr/bin/env node\n${COMMON_JS}` },
  },
  {
    entryPoints: { rushes: 'main/cli/launcher.ts' },
    platform: 'node',
    target: 'node20',
    format: 'esm',
    banner: { js: '#!/usr/bin/env node' },
  },
  {
    // One file with its packages in it, since the window cannot open until this has loaded.
    entryPoints: { desktop: 'main/desktop/main.ts', icon: 'main/desktop/icon.png' },
    loader: { '.png': 'copy' },
    platform: 'node',
    target: 'node24',
    format: 'esm',
    external: ['electron'],
    banner: { js: COMMON_JS },
  },
  {
    // A sandboxed preload script cannot be a module.
    entryPoints: { preload: 'preload/bridge.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['electron'],
  },
  {
    entryPoints: ['renderer/index.html', 'renderer/main.tsx'],
    outdir: 'dist/renderer',
    format: 'esm',
    minify: true,
    loader: { '.html': 'copy', '.woff2': 'file' },
  },
];

function isUpToDate(): boolean {
  if (!existsSync(STAMP)) return false;
  const builtAt = statSync(STAMP).mtimeMs;
  return globSync(SOURCES).every((path) => statSync(path).mtimeMs < builtAt);
}

/** Bundles the source into `dist`, unless nothing has changed. */
export async function build(): Promise<void> {
  if (isUpToDate()) return;
  const esbuild = await import('esbuild');
  rmSync('dist', { recursive: true, force: true });
  const results = await Promise.all(
    BUNDLES.map((bundle) =>
      esbuild.build({ bundle: true, outdir: 'dist', logLevel: 'warning', ...bundle, metafile: true }),
    ),
  );
  const bundled = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(bundled));
  writeFileSync(STAMP, '');
}
