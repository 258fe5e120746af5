import { existsSync } from 'node:fs';
import { attempt } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { rootFinder } from '../base/paths.ts';
import { isPresent, type KnownFile } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import type { Notice } from '../library/notices.ts';
import { probe } from '../media/probe.ts';
import { discover, type FoundFile } from './discover.ts';
import { examineAll } from './examine.ts';
import { kindOf } from './file-kinds.ts';
import { forgetEmptiedSources, isSameStamp } from './identify.ts';
import { readSidecars } from './sidecars.ts';
import { membership } from './sources.ts';
import { findTwins } from './twins.ts';

export interface Scan {
  assetIds: Set<number>;
  notices: Notice[];
  folders: string[];
}

const LONGEST_LIVE_FILM_SECONDS = 4;

/** A file that has gone is forgotten only if nothing goes with it: it held no footage, or a copy is at hand. */
function forgetMissing(library: Library, missing: KnownFile[]): void {
  for (const { path, assetId } of missing) {
    if (existsSync(path)) continue;
    if (!assetId || library.assets.filesOf(assetId).some((copy) => isPresent(copy.path)))
      library.assets.forgetFile(path);
  }
}

function replaceNotices(library: Library, before: Notice[], now: Notice[]): void {
  const stale = new Map(before.map((notice) => [notice.path, notice]));
  const fresh = now.filter(({ path, reason, original }) => {
    const was = stale.get(path);
    stale.delete(path);
    return was?.reason !== reason || was.original !== (original ?? null);
  });
  if (stale.size + fresh.length === 0) return;
  library.atomically(() => {
    for (const path of stale.keys()) library.notices.forget(path);
    for (const notice of fresh) library.notices.put(notice);
  });
}

/** Brings the library's record of files up to date with what is under `roots`. A missing root is left as it was. */
export async function scan(library: Library, roots: string[], job: Job): Promise<Scan> {
  const earlier = new Map(library.notices.all().map((notice) => [notice.path, notice]));
  const isMember = membership(library);
  const { files: all, notices, folders } = discover(roots, new Set(library.notices.removed()));
  const known = new Map(library.assets.files().map((file) => [file.path, file]));

  const twins = await findTwins(all, async ({ path }) => {
    if (known.has(path) || earlier.get(path)?.kind === 'folded') return !known.has(path);
    const outcome = await attempt(() => probe(path, job.signal));
    return (
      outcome.ok &&
      outcome.value.duration < LONGEST_LIVE_FILM_SECONDS &&
      /iPhone|iPad/.test(outcome.value.shoot?.camera ?? '')
    );
  });
  // What is already footage stays so, even if its original turns up later.
  const folded = new Map(
    twins.filter(({ path }) => !known.get(path)?.assetId).map((twin) => [twin.path, twin]),
  );
  const files = all.filter(({ path }) => !folded.has(path));
  for (const twin of folded.values()) notices.push(twin);

  const changed = files.filter((file) => !isSameStamp(known.get(file.path), file));
  const { waiting, left } = await examineAll(library, changed, isMember, job);
  for (const { path } of changed) {
    const record = library.assets.file(path);
    if (record) known.set(path, record);
    else known.delete(path);
  }
  for (const notice of waiting) {
    notices.push(notice);
    known.delete(notice.path);
  }

  const footage: { assetId: number; file: FoundFile }[] = [];
  for (const file of files) {
    const { assetId, failure } = known.get(file.path) ?? {};
    known.delete(file.path);
    if (assetId && (file.subtitles.length === 0 || isMember(file.path))) footage.push({ assetId, file });
    if (failure) notices.push({ path: file.path, kind: 'failed', reason: failure });
  }
  const cutShort = new Set(library.overview.cutShort());
  for (const { assetId, file } of footage) {
    if (cutShort.has(assetId))
      notices.push({
        path: file.path,
        kind: 'failed',
        reason: 'It is cut short. Only what is there is indexed.',
      });
  }
  for (const notice of await readSidecars(library, footage)) notices.push(notice);

  const isInView = rootFinder(roots.filter((root) => existsSync(root)));
  forgetMissing(
    library,
    [...known.values()].filter(({ path }) => isInView(path)),
  );
  forgetEmptiedSources(library, left);
  const outdated = [...earlier.values()].filter(
    ({ path, kind }) => kind !== 'removed' && (isInView(path) || !isMember(path)),
  );
  replaceNotices(
    library,
    outdated,
    notices.filter(({ path }) => isMember(path) || kindOf(path) === 'subtitles'),
  );
  return { assetIds: new Set(footage.map(({ assetId }) => assetId)), notices, folders };
}
