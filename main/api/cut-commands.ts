import { z } from 'zod';
import { absolutePath } from '../base/settings.ts';
import { exportCut, previewExport } from '../cuts/export.ts';
import { openCutList, toSavedClips } from '../cuts/saved-lists.ts';
import { cutName, cutSettings, exportRequest, givenClips, givenCut, refine } from '../cuts/schemas.ts';
import { EDITOR_FACTS, EDITORS, extensionOf, FORMAT_LABELS, FORMATS, targetOf } from '../cuts/targets.ts';
import { command } from './command.ts';

const ofList = z.object({ id: z.int() });

export const cutCommands = {
  listCuts: command({ input: z.object({}), run: (_, { library }) => library.cutLists.all() }),

  getCut: command({ input: ofList, run: ({ id }, { library }, job) => openCutList(library, id, job) }),

  createCut: command({
    input: givenCut.extend({ clips: givenClips.default([]) }),
    run({ name, settings, clips }, { library }, job) {
      return openCutList(library, library.cutLists.create(name, settings, toSavedClips(library, clips)), job);
    },
  }),

  appendToCut: command({
    input: ofList.extend({ clips: givenClips, refine }),
    run({ id, clips }, { library }, job) {
      library.cutLists.append(id, toSavedClips(library, clips));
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
    input: exportRequest,
    run: (request, { library }, job) => previewExport(library, request, job),
  }),

  exportCut: command({
    input: exportRequest.extend({ output: absolutePath }),
    run: (request, { library }, job) => exportCut(library, request, request.output, job),
  }),
};
