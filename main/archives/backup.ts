import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { type Job, reportBusy } from '../base/job.ts';
import { rootFinder } from '../base/paths.ts';
import { changeSettings, readSettings, settingsSchema } from '../base/settings.ts';
import { holdIndexing } from '../indexing/indexing-lock.ts';
import { DATABASE_NAME, type Library } from '../library/library.ts';
import { type Destination, readArchive, writeArchive } from './archive-file.ts';
import { copyFootage } from './copy-footage.ts';
import { addOfflineSources, localPath } from './places.ts';

/** Saves the whole library and this computer's settings. */
export async function backUp(library: Library, destination: Destination, job: Job) {
  const label = { kind: 'backup', settings: readSettings() } as const;
  const bytes = await writeArchive(library, destination, label, job, (folder) => {
    reportBusy(job, 'Copying the library');
    library.copies.snapshot(join(folder, DATABASE_NAME));
  });
  return { file: destination.output, bytes };
}

const namesMissingPath = (value: unknown): boolean =>
  typeof value === 'string'
    ? isAbsolute(value) && !existsSync(value)
    : Object.values(value ?? {}).some(namesMissingPath);

/** Takes the settings that are not set here, but for paths that this computer lacks. Returns their names. */
function restoreSettings(saved: Record<string, unknown>): string[] {
  const own = readSettings();
  const taken = Object.entries(saved).filter(
    ([name, value]) =>
      !(name in own) && settingsSchema.safeParse({ [name]: value }).success && !namesMissingPath(value),
  );
  const changes = settingsSchema.parse(Object.fromEntries(taken));
  // No file can agree for the user that footage may leave this computer, and the key is in another's keychain.
  if (changes.languageModel?.kind === 'server')
    Object.assign(changes.languageModel, { consentTo: undefined, hasKey: undefined });
  changeSettings(changes);
  return taken.map(([name]) => name);
}

/** Adds the folders that are here and that the library lacks, without what the user had taken out of them. */
function restoreSources(backup: Library, library: Library): void {
  const isKnown = rootFinder(library.assets.sources());
  const removed = backup.notices.all().filter(({ kind }) => kind === 'removed');
  const holdsSource = (path: string) => library.assets.sources().some(rootFinder([path]));
  library.atomically(() => {
    for (const notice of removed) {
      const path = localPath(notice.path);
      if (!isKnown(path) && !holdsSource(path)) library.notices.put({ ...notice, path });
    }
    for (const path of backup.assets.sources().map(localPath))
      if (!isKnown(path) && existsSync(path)) library.assets.addSource(path);
  });
}

/** Adds to the library whatever the backup has and it lacks. Nothing that the user made since is changed. */
export function restore(library: Library, path: string, job: Job) {
  return readArchive(library, { path, kind: 'backup' }, job, async (backup, label) => {
    using _indexing = await holdIndexing(library, job);
    // First, since a transcript is only kept under the recogniser's setting that it came in with.
    const settings = restoreSettings(label.settings);
    restoreSources(backup, library);
    const files = Map.groupBy(backup.assets.files(), ({ assetId }) => assetId);
    const assets = backup.copies.assets().map((asset) => ({
      ...asset,
      formerPath: asset.formerPath && localPath(asset.formerPath),
      files: (files.get(asset.id) ?? []).map((file) => ({ ...file, path: localPath(file.path) })),
    }));
    const { assetIds, ...copied } = await copyFootage(backup, assets, library, job);
    addOfflineSources(library, backup.assets.sources().map(localPath));
    const records = library.userRecords.addFrom(backup.userRecords, assetIds);
    return { assets: assetIds.size, ...copied, records, settings };
  });
}
