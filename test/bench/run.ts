// Usage: npm run bench [-- AREA…]
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Benchmark } from './benchmark.ts';

const known = readdirSync(join(import.meta.dirname, 'areas')).map((file) => basename(file, '.ts'));
const asked = process.argv.slice(2);
if (asked.some((area) => !known.includes(area))) {
  console.error(`The areas are: ${known.join(', ')}.`);
  process.exit(2);
}

const root = realpathSync(mkdtempSync(join(tmpdir(), 'rushes-bench-')));
process.env.RUSHES_HOME = join(root, 'home');
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}`);
try {
  for (const area of asked.length > 0 ? asked : known) {
    console.log(`\n${area}`);
    mkdirSync(join(root, area));
    const { default: benchmark } = (await import(`./areas/${area}.ts`)) as { default: Benchmark };
    for await (const { name, value, unit, target } of benchmark(join(root, area))) {
      const figure = `${Number(value.toPrecision(3))} ${unit}`;
      console.log(`  ${name.padEnd(64)} ${figure.padEnd(22)}${target ? `target: ${target}` : ''}`.trimEnd());
    }
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
