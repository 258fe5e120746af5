// The installed `rushes` command. It starts on the machine's own Node, which may be too old for the rest.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { handOver } from './hand-over.ts';

const LEAST_NODE = 24;

const { resolve } = createRequire(import.meta.url);
const commandLine = resolve('#dist/cli.js');

if (Number.parseInt(process.versions.node) >= LEAST_NODE) {
  await import(pathToFileURL(commandLine).href);
} else {
  const ownNode = join(resolve('node/package.json'), '../bin/node');
  await handOver(ownNode, [commandLine, ...process.argv.slice(2)]).catch(({ message }: Error) => {
    console.error(
      `rushes: it needs Node ${LEAST_NODE}, and its own copy did not start (${message}). Use a newer Node, or install Rushes again with install scripts allowed.`,
    );
    process.exitCode = 1;
  });
}
