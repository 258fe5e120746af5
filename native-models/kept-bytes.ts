import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from '../main/base/folders.ts';

/** What `make` gives. It is made once on each computer for each `key`. */
export async function keptBytes(key: unknown, make: () => Buffer | Promise<Buffer>): Promise<Buffer> {
  const path = cacheFolder(
    'graphs',
    'kept',
    createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 16),
  );
  if (!existsSync(path)) {
    const bytes = await make();
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, bytes);
  }
  return readFileSync(path);
}
