import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../base/errors.ts';
import type { FileStamp } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import type { Notice } from '../library/notices.ts';
import type { SubtitleFile } from '../library/subtitles.ts';
import type { FoundFile } from './discover.ts';
import { isSameStamp } from './identify.ts';

async function read(library: Library, assetId: number, stamp: FileStamp): Promise<SubtitleFile> {
  const { readSubtitleFile } = await import('../media/subtitles.ts');
  const outcome = await attempt(() => readSubtitleFile(stamp.path));
  const cues = outcome.ok ? outcome.value : [];
  const digest = cues.length > 0 ? createHash('sha1').update(JSON.stringify(cues)).digest('base64url') : '';
  const file = { ...stamp, assetId, digest, failure: outcome.ok ? null : outcome.error.message };
  library.subtitles.record(file, cues);
  return file;
}

/** Reads the subtitle files that are new or edited, and forgets those deleted. Returns those that cannot be read. */
export async function readSidecars(
  library: Library,
  footage: { assetId: number; file: FoundFile }[],
): Promise<Notice[]> {
  const known = Map.groupBy(library.subtitles.files(), ({ assetId }) => assetId);
  const notices: Notice[] = [];
  for (const { assetId, file } of footage) {
    const before = known.get(assetId) ?? [];
    for (const stamp of file.subtitles) {
      const same = before.find((was) => was.path === stamp.path && isSameStamp(was, stamp));
      const { failure } = same && !same.failure ? same : await read(library, assetId, stamp);
      if (failure) notices.push({ path: stamp.path, kind: 'failed', reason: failure });
    }
    // Footage that moved without its subtitles keeps their words, until it is given others.
    const mayBeDeleted = (was: SubtitleFile) =>
      file.subtitles.length > 0 ||
      (dirname(was.path) === dirname(file.path) && was.path.startsWith(file.path.replace(/[^.]*$/, '')));
    for (const was of before) {
      if (file.subtitles.some(({ path }) => path === was.path)) continue;
      if (mayBeDeleted(was) && !existsSync(was.path)) library.subtitles.forget(was);
    }
  }
  return notices;
}
