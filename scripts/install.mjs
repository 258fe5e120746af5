// Installs the packages if the lock file has changed. Plain JavaScript, because it
// runs on the machine's own Node, before the project's Node 24 is there.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.rushes-installed';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.error('Installing packages…');
  const { status } = spawnSync('npm ci --include=dev --loglevel=error', {
    shell: true,
    // Standard output is kept for the command that the user asked for.
    stdio: ['ignore', 2, 2],
    // Its install script would fetch CUDA libraries, which few machines can use.
    env: { ONNXRUNTIME_NODE_INSTALL: 'skip', ...process.env },
  });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, wanted);
}
