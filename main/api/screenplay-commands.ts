import { extname, parse } from 'node:path';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { writeTexts } from '../base/write-whole.ts';
import { locate } from '../library/assets.ts';
import { SCREENPLAY_FORMATS } from '../story/screenplay/entries.ts';
import { command } from './command.ts';
import { HOW_TO_CHOOSE } from './language-commands.ts';
import { assetName, atMost, seconds } from './schemas.ts';
import { lineOf } from './transcript-commands.ts';
import type { Workspace } from './workspace.ts';

const LONGEST_NAME = 100;

const speakerName = z
  .string()
  .transform((name) =>
    name
      .toWellFormed()
      .normalize()
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  )
  .pipe(atMost(LONGEST_NAME));

const format = z.enum(SCREENPLAY_FORMATS);
const span = { start: seconds.default(0), end: z.number().positive().optional() };

interface Request {
  file: number | string;
  start?: number;
  end?: number;
}

async function read({ file, start = 0, end = Infinity }: Request, { library, models }: Workspace, job: Job) {
  if (end <= start) throw new RushesError('invalid-input', 'The end must come after the start.');
  const asset = library.assets.named(file);
  const { screenplayOf } = await import('../story/screenplay/screenplay.ts');
  const { entries, notes } = await screenplayOf(library, models, asset.id, job);
  const within = entries.filter((entry) => entry.start < end && (entry.end > start || entry.start === start));
  return { asset, entries: within, notes };
}

export const screenplayCommands = {
  /** A file's shots, dialogue, sounds and on-screen text in time order, as far as it is indexed. */
  screenplay: command({
    input: z.strictObject({ file: assetName, ...span }),
    async run(request, workspace, job) {
      const { asset, entries, notes } = await read(request, workspace, job);
      workspace.library.queue.bringForward([asset.id]);
      return { assetId: asset.id, media: asset.media, entries, notes };
    },
  }),

  /** Writes a screenplay to a file, in the format that the file's extension names unless another is given. */
  exportScreenplay: command({
    input: z.strictObject({ file: assetName, ...span, output: absolutePath, format: format.optional() }),
    async run({ output, ...request }, workspace, job) {
      const chosen = request.format ?? format.safeParse(extname(output).slice(1).toLowerCase()).data;
      if (!chosen) {
        const endings = SCREENPLAY_FORMATS.map((name) => `.${name}`).join(', ');
        throw new RushesError('invalid-input', `End the name with one of ${endings}, or give a format.`);
      }
      const { asset, entries, notes } = await read(request, workspace, job);
      const { refuseToOverwriteMedia } = await import('../cuts/output.ts');
      const { WRITERS } = await import('../story/screenplay/formats.ts');
      const sources = asset.paths.map((path) => ({ path, media: asset.media, state: 'online' as const }));
      await refuseToOverwriteMedia(output, sources, workspace.library);
      await writeTexts(
        [output],
        [WRITERS[chosen]({ title: parse(locate(asset).path).name, media: asset.media, entries })],
      );
      return { file: output, notes };
    },
  }),

  /** Has a language model that sees pictures write action lines for the shots that have none, or `again` for all. */
  describeShots: command({
    input: z.strictObject({ file: assetName, ...span, again: z.boolean().default(false) }),
    async run({ again, ...request }, workspace, job) {
      const model = await workspace.languageModel.open(job);
      if (!model?.seesPictures) {
        const lack = model ? `${model.name} does not` : 'none is set up';
        throw new RushesError(
          'model-unavailable',
          `Action lines need a language model that sees pictures, and ${lack}. ${HOW_TO_CHOOSE}`,
        );
      }
      const { asset, entries } = await read(request, workspace, job);
      const shots = entries.filter((entry) => entry.kind === 'shot').filter(({ action }) => again || !action);
      const { writeActions } = await import('../story/screenplay/actions.ts');
      const written = await writeActions(workspace.library, asset, shots, model, job);
      return { written, failed: shots.length - written };
    },
  }),

  /** Names a `speaker` of a file, given as they are called now, or only whoever says one `line`. An empty name undoes that. */
  nameSpeaker: command({
    input: z
      .strictObject({
        file: assetName,
        speaker: speakerName.optional(),
        line: z.int().optional(),
        name: speakerName,
      })
      .refine(
        ({ speaker, line }) => (speaker === undefined) !== (line === undefined),
        'give a speaker or a line',
      ),
    run({ file, speaker, line, name }, { library }) {
      const { id } = library.assets.named(file);
      if (line !== undefined) {
        library.speakers.nameLine(id, lineOf(library, id, line), name);
        return { lines: 1 };
      }
      const speakers = Map.groupBy(library.evidence.of(id, 'speech'), (candidate) => candidate.speaker);
      const known = [...speakers.keys()].filter((other) => other !== undefined);
      const { compare } = new Intl.Collator(undefined, { sensitivity: 'accent' });
      const meant =
        [speaker, `Speaker ${speaker}`].find((label) => known.includes(label!)) ??
        known.find((other) => compare(other, speaker!) === 0);
      if (meant === undefined) {
        const choice =
          known.length > 0
            ? `Its speakers: ${known.join(', ')}.`
            : 'Its speakers have not been told apart yet.';
        throw new RushesError('not-found', `Nobody in this file is called “${speaker}”. ${choice}`);
      }
      library.speakers.rename(id, speakers.get(meant)!, name);
      return { lines: speakers.get(meant)!.length };
    },
  }),
};
