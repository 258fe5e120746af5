import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Step } from '../base/steps.ts';
import { writeTexts } from '../base/write-whole.ts';
import { exportCut } from '../cuts/export.ts';
import { markdownText } from '../cuts/formats/plain-text.ts';
import { refuseToOverwriteMedia } from '../cuts/output.ts';
import type { Editor } from '../cuts/targets.ts';
import type { Library } from '../library/library.ts';
import { pictureAt } from '../search/picture-at.ts';
import { formatClock } from '../time/clock.ts';
import type { Demonstration } from './demonstration.ts';

const STILL_BOX = 1280;

function sectionOf({ text, detail, start, end, menus, shortcuts }: Step, number: number, still?: string) {
  const facts = [
    ...(start === undefined ? [] : [`Time: ${formatClock(start)} to ${formatClock(end!)}`]),
    ...menus.map((menu) => `Menu: ${menu}`),
    ...shortcuts.map((keys) => `Shortcut: ${keys}`),
  ];
  return [
    `## ${number}. ${markdownText(text)}`,
    still && `![](${still})`,
    detail.replace(/\.$/, '') !== text && markdownText(detail),
    facts.map((fact) => `- ${markdownText(fact)}`).join('\n'),
  ];
}

/** A still is named by its content, so it never takes the place of another picture. */
async function writeStill({ source }: Demonstration, time: number | undefined, output: string, job: Job) {
  if (!source || time === undefined) return undefined;
  const asset = source.library.assets.named(source.assetId);
  const jpeg = await pictureAt(source.library, asset, { time, box: STILL_BOX }, job.signal);
  if (!jpeg) return undefined;
  const { dir, name } = parse(output);
  const [folder, file] = [
    `${name} stills`,
    `${createHash('sha1').update(jpeg).digest('hex').slice(0, 12)}.jpg`,
  ];
  await mkdir(join(dir, folder), { recursive: true });
  await writeFile(join(dir, folder, file), jpeg);
  return `<${encodeURIComponent(folder)}/${file}>`;
}

/** Markdown with stills or, for an `editor`, a marker for each step. */
export async function exportGuide(
  library: Library,
  demo: Demonstration,
  { output, editor }: { output: string; editor?: Editor },
  job: Job,
): Promise<{ files: string[]; warnings: string[] }> {
  const { title, steps, file } = demo;
  if (steps.length === 0) throw new RushesError('invalid-input', `${title} has no steps to export.`);
  if (output === file || library.tutorials.find(undefined, output))
    throw new RushesError('invalid-input', `${output} is a tutorial itself. Choose another name.`);
  if (editor) {
    if (!demo.source) throw new RushesError('invalid-input', 'A written guide has no times for markers.');
    // From the first frame on and with no gaps, so that each marker is at its own time in the recording.
    const edges = [0, ...steps.map(({ start }) => start!), demo.recording!.duration];
    const clips = ['Start', ...steps.map(({ text }, n) => `${n + 1}. ${text}`)]
      .map((note, n) => ({ file, start: edges[n]!, end: edges[n + 1]!, note }))
      .filter(({ start, end }) => end > start);
    const cut = { name: title, settings: {}, clips, refine: false };
    return exportCut(library, { cut, editor, format: 'markers', output }, job);
  }
  const asset = demo.source?.library.assets.named(demo.source.assetId);
  await refuseToOverwriteMedia(
    output,
    asset ? [{ path: file!, media: asset.media, state: 'online' }] : [],
    library,
  );
  const parts: (string | false | undefined)[] = [`# ${markdownText(title)}`];
  for (const [n, step] of steps.entries())
    parts.push(...sectionOf(step, n + 1, await writeStill(demo, step.still, output, job)));
  await writeTexts([output], [`${parts.filter(Boolean).join('\n\n')}\n`]);
  return { files: [output], warnings: [] };
}
