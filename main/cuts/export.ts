import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, extname, join, parse } from 'node:path';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { writeTexts, writeWhole } from '../base/write-whole.ts';
import type { Library } from '../library/library.ts';
import { renderFilm } from '../media/render.ts';
import type { Range } from '../time/ranges.ts';
import { rateOf } from '../time/timecode.ts';
import type { Cut, Source } from './cut.ts';
import { refuseToOverwriteMedia } from './output.ts';
import { planExport } from './plan.ts';
import { refined } from './refine.ts';
import type { ExportRequest } from './schemas.ts';
import { findSources, sourceOfFile } from './sources.ts';
import { extensionOf, targetOf } from './targets.ts';
import { labelOf, recordLabelOf, type Timeline } from './timeline.ts';

async function cutOf(library: Library, { id, cut, file }: ExportRequest, job: Job): Promise<Cut> {
  if ([id, cut, file].filter((given) => given !== undefined).length !== 1) {
    throw new RushesError(
      'invalid-input',
      'Name one thing to export: a saved cut list, a list of clips or a file.',
    );
  }
  if (file) {
    const source = await sourceOfFile(library, file, job);
    return {
      name: parse(file).name,
      settings: {},
      clips: [{ source, start: 0, end: source.media.duration, note: '' }],
    };
  }
  const { name, settings, clips } = cut
    ? { ...cut, clips: await refined(library, cut, job) }
    : library.cutLists.get(id!);
  return { name, settings, clips: await findSources(library, clips, job) };
}

async function prepare(library: Library, request: ExportRequest, job: Job) {
  const cut = await cutOf(library, request, job);
  const options = { ...request, ...targetOf(request) };
  const speechOf = ({ assetId }: Source) => (assetId ? library.evidence.of(assetId, 'speech') : []);
  return {
    options,
    ...planExport({ ...cut, settings: { ...cut.settings, ...request.settings } }, options, speechOf),
  };
}

const render = ({ sequence, edits }: Timeline, timecode: string, path: string, job: Job) =>
  writeWhole([path], async (folder) => [
    await renderFilm({ ...sequence, timecode, shots: edits }, folder, job),
  ]);

/** The files that an export to `output` takes, none of which is media. */
async function pathsFor(
  output: string,
  { parts, timeline }: Awaited<ReturnType<typeof prepare>>,
  library: Library,
) {
  const extension = extname(output);
  const stem = output.slice(0, output.length - extension.length);
  const paths = parts.length > 1 ? parts.map(({ suffix }) => stem + suffix + extension) : [output];
  for (const path of paths) await refuseToOverwriteMedia(path, timeline.reels, library);
  return paths;
}

export async function previewExport(
  library: Library,
  request: ExportRequest & { output?: string },
  job: Job,
) {
  const plan = await prepare(library, request, job);
  return {
    extension: extensionOf(plan.options),
    fileCount: Math.max(1, plan.parts.length),
    files: request.output ? await pathsFor(request.output, plan, library) : [],
    warnings: plan.warnings,
  };
}

export async function exportCut(library: Library, request: ExportRequest & { output: string }, job: Job) {
  const plan = await prepare(library, request, job);
  const { timeline, parts, warnings } = plan;
  const files = await pathsFor(request.output, plan, library);
  job.signal.throwIfAborted();
  if (plan.options.format === 'mp4') await render(timeline, recordLabelOf(timeline, 0), request.output, job);
  else
    await writeTexts(
      files,
      parts.map((part) => part.text()),
    );
  return { files, warnings };
}

/**
 * One clip as an MP4 at its own rate and size, with its source timecode. It is kept with the
 * library and not in the cache, since an editor's project goes on referring to it. A still is its own clip.
 */
export async function renderClip(
  library: Library,
  clip: Range & { assetId: number },
  job: Job,
): Promise<string> {
  const clips = await findSources(library, [{ ...clip, note: '' }], job);
  const cut = { name: '', settings: { rate: rateOf(clips[0]!.source.media) }, clips };
  const { timeline } = planExport(cut, targetOf({ format: 'mp4' }), () => []);
  const { reel, ...frames } = timeline.edits[0]!;
  if (reel.media.video?.still) return reel.path;
  const [first, end] = [labelOf(reel, frames.in), labelOf(reel, frames.out)];
  const name = `${parse(reel.name).name.slice(0, 50)} ${`${first}-${end}`.replace(/[:;]/g, '.')}.mp4`;
  const path = join(library.folder, 'clips', String(clip.assetId), name);
  if (existsSync(path)) return path;
  await mkdir(dirname(path), { recursive: true });
  await render(timeline, first, path, job);
  return path;
}
