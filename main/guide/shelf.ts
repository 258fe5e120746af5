import { parse } from 'node:path';
import { attempt, RushesError, unwrap } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { readUtf8File } from '../base/text-file.ts';
import { removeSources } from '../indexing/sources.ts';
import type { Library } from '../library/library.ts';
import { kindOf } from '../indexing/file-kinds.ts';
import { isWritten, takeIn } from './sources.ts';
import { shortened } from './titles.ts';
import { parseGuide } from './written-guide.ts';

/** Returns its number. A guide that is added again from the same file takes the file's new text. */
export function shelveText(library: Library, text: string, from: { path?: string; title?: string }): number {
  const { path } = from;
  const guide = parseGuide(text, path ?? 'The text');
  const known = path && library.tutorials.find(undefined, path);
  if (known) {
    library.tutorials.setText(known.id, text);
    return known.id;
  }
  const title = shortened(from.title || guide.title || (path ? parse(path).name : guide.steps[0]!.text));
  return library.tutorials.add({ title, assetId: null, wasFootage: 0, path: path ?? null, text });
}

async function shelveRecording(library: Library, path: string, job: Job): Promise<number> {
  if (kindOf(path) === 'still')
    throw new RushesError('invalid-input', `${path} is one picture. A tutorial is a recording or a text.`);
  const footage = library.finder.listed();
  const isNew = !library.assets.file(path) && !library.assets.sources().includes(path);
  const outcome = await attempt(() => takeIn(library, [path], job));
  if (!outcome.ok && isNew && library.assets.sources().includes(path)) removeSources(library, [path]);
  const assetId = unwrap(outcome)[0]!;
  const wasFootage = footage.has(assetId) ? 1 : 0;
  return (
    library.tutorials.find(assetId, path)?.id ??
    library.tutorials.add({ title: parse(path).name, assetId, wasFootage, path, text: null })
  );
}

export const shelveFile = async (library: Library, path: string, job: Job): Promise<number> =>
  isWritten(path) ? shelveText(library, readUtf8File(path), { path }) : shelveRecording(library, path, job);

/** A recording that was footage before is footage again. Any other leaves the library. */
export function unshelve(library: Library, id: number): void {
  const { assetId, wasFootage } = library.tutorials.get(id);
  library.atomically(() => {
    library.tutorials.remove(id);
    const asset = assetId && !wasFootage && library.assets.get(assetId);
    if (asset && !asset.displaced) removeSources(library, asset.paths);
  });
}
