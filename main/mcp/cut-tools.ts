import { lstatSync } from 'node:fs';
import { extname } from 'node:path';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { place } from '../base/path-schemas.ts';
import type { CutList } from '../cuts/saved-lists.ts';
import { EDITORS, FORMATS } from '../cuts/targets.ts';
import { formatRate } from '../time/rates.ts';
import { type Access, file, seconds, tool } from './tool.ts';

const id = z.int().describe('The id of a cut list');
// Not strict, so that a search's moments can be passed as they are.
const clips = z.array(z.object({ file, start: seconds, end: seconds, note: z.string().optional() }));
const refine = z
  .boolean()
  .default(false)
  .describe("Move each clip's edges to the nearby cut or gap between words");

const ofAssets = (given: z.output<typeof clips>, { assetAt }: Access) =>
  given.map(({ file, ...clip }) => ({ ...clip, assetId: assetAt(file).id }));

const brief = ({ id, name, clips, sequence }: CutList) => ({
  id,
  name,
  rate: formatRate(sequence.rate),
  clips: clips.map(({ file, online, start, end, note }) => ({
    file,
    offline: !online || undefined,
    start,
    end,
    note,
  })),
});

export const cutTools = {
  list_cut_lists: tool({
    description: "The user's cut lists.",
    input: z.strictObject({}),
    run: async (_, { call }) => ({ cutLists: await call('listCuts', {}) }),
  }),

  get_cut_list: tool({
    description: "A cut list's clips, in order.",
    input: z.strictObject({ id }),
    run: async (input, { call }) => brief(await call('getCut', input)),
  }),

  create_cut_list: tool({
    description: 'Saves clips as a new cut list, which the user can play, change and export in Rushes.',
    input: z.strictObject({ name: z.string(), clips: clips.default([]), refine }),
    effect: 'adds',
    run: async (input, access) =>
      brief(await access.call('createCut', { ...input, clips: ofAssets(input.clips, access) })),
  }),

  append_to_cut_list: tool({
    description: 'Adds clips to the end of a cut list. To reorder or remove clips, create a new list.',
    input: z.strictObject({ id, clips, refine }),
    effect: 'adds',
    run: async (input, access) =>
      brief(await access.call('appendToCut', { ...input, clips: ofAssets(input.clips, access) })),
  }),

  export_cut_list: tool({
    description: `Writes a cut list as a sequence for an editor, or as markers, subtitles or video. Give \`editor\` for its best
format, or a \`format\`. The warnings say what the format could not carry.`,
    input: z.strictObject({
      id,
      output: place.describe(
        "The absolute path to write, with the format's extension, in a folder that exists",
      ),
      editor: z.enum(EDITORS).optional(),
      format: z.enum(FORMATS).optional(),
      overwrite: z
        .boolean()
        .default(false)
        .describe('Replace the file if it exists. Set this only if the user asked for that'),
    }),
    effect: 'may-replace',
    async run({ overwrite, ...request }, { call }) {
      const { extension } = await call('previewExport', { ...request, output: undefined });
      if (extname(request.output).toLowerCase() !== `.${extension}`)
        throw new RushesError('invalid-input', `The name must end in .${extension} for this format.`);
      // One export may take several files.
      const { files } = await call('previewExport', request);
      const existing = files.find((each) => lstatSync(each, { throwIfNoEntry: false }));
      if (existing && !overwrite)
        throw new RushesError(
          'invalid-input',
          `${existing} exists. Choose another name, or ask the user whether to overwrite it.`,
        );
      return call('exportCut', request);
    },
  }),
};
