import { z } from 'zod';
import { absolutePath } from '../base/path-schemas.ts';
import { refined } from '../cuts/refine.ts';
import { openCutList, toSavedClips } from '../cuts/saved-lists.ts';
import {
  assetRange,
  cutName,
  cutSettings,
  exportRequest,
  givenClips,
  givenCut,
  refine,
} from '../cuts/schemas.ts';
import { EDITOR_FACTS, EDITORS, extensionOf, FORMAT_LABELS, FORMATS, targetOf } from '../cuts/targets.ts';
import { command } from './command.ts';

const exporter = () => import('../cuts/export.ts');

const ofList = z.object({ id: z.int() });

export const cutCommands = {
  listCuts: command({ input: z.object({}), run: (_, { library }) => library.cutLists.all() }),

  getCut: command({ input: ofList, run: ({ id }, { library }, job) => openCutList(library, id, job) }),

  createCut: command({
    input: givenCut.extend({ clips: givenClips.default([]) }),
    async run({ name, settings, ...given }, { library }, job) {
      const clips = await refined(library, given, job);
      return openCutList(library, library.cutLists.create(name, settings, toSavedClips(library, clips)), job);
    },
  }),

  appendToCut: command({
    input: ofList.extend({ clips: givenClips, refine }),
    async run({ id, ...given }, { library }, job) {
      library.cutLists.append(id, toSavedClips(library, await refined(library, given, job)));
      return openCutList(library, id, job);
    },
  }),

  /** Replaces whichever of the name, the settings and the clips are given. */
  saveCut: command({
    input: ofList.extend({
      name: cutName.optional(),
      settings: cutSettings.optional(),
      clips: givenClips.optional(),
    }),
    run({ id, clips, ...rest }, { library }, job) {
      library.cutLists.change(id, { ...rest, clips: clips && toSavedClips(library, clips) });
      return openCutList(library, id, job);
    },
  }),

  deleteCut: command({
    input: ofList,
    run({ id }, { library }) {
      library.cutLists.delete(id);
      return { id };
    },
  }),

  /** What the user may pick: an editor, and then any format in place of its best. */
  exportTargets: command({
    input: z.object({}),
    run: () =>
      EDITORS.map((editor) => ({
        editor,
        label: EDITOR_FACTS[editor].label,
        best: targetOf({ editor }).format,
        formats: FORMATS.map((format) => ({
          format,
          label: FORMAT_LABELS[format],
          extension: extensionOf({ editor, format }),
        })),
      })),
  }),

  /** What an export would write, and what it could not carry. Nothing is written. */
  previewExport: command({
    input: exportRequest.extend({ output: absolutePath.optional() }),
    run: async (request, { library }, job) => (await exporter()).previewExport(library, request, job),
  }),

  exportCut: command({
    input: exportRequest.extend({ output: absolutePath }),
    run: async (request, { library }, job) => (await exporter()).exportCut(library, request, job),
  }),

  /** One range as a file of its own, to drag into an editor. */
  renderClip: command({
    input: assetRange,
    run: async (clip, { library }, job) => ({
      file: await (await exporter()).renderClip(library, clip, job),
    }),
  }),
};
