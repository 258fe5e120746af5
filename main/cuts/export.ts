import writeFileAtomic from 'write-file-atomic';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { planExport } from './plan.ts';
import type { ExportRequest } from './schemas.ts';
import { findSources } from './sources.ts';
import { extensionOf, targetOf } from './targets.ts';

async function prepare(library: Library, request: ExportRequest, job: Job) {
  const list = request.id === undefined ? request.cut : library.cutLists.get(request.id);
  if (!list) throw new RushesError('invalid-input', 'Give the id of a cut list, or a cut.');
  const clips = await findSources(library, list.clips, job);
  const options = { ...request, ...targetOf(request) };
  const cut = { name: list.name, settings: { ...list.settings, ...request.settings }, clips };
  return { options, ...planExport(cut, options) };
}

export async function previewExport(library: Library, request: ExportRequest, job: Job) {
  const { options, parts, warnings } = await prepare(library, request, job);
  return { extension: extensionOf(options), fileCount: parts.length, warnings };
}

export async function exportCut(library: Library, request: ExportRequest, output: string, job: Job) {
  const { parts, warnings } = await prepare(library, request, job);
  await writeFileAtomic(output, parts[0]!.text());
  return { files: [output], warnings };
}
