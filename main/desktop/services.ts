import { join } from 'node:path';
import { app, type BrowserWindow, dialog, nativeImage, shell } from 'electron';
import { z } from 'zod';
import { defaultLibraryFolder } from '../base/folders.ts';
import { unwatchedJob } from '../base/job.ts';
import { absolutePath } from '../base/path-schemas.ts';
import { actions } from './actions.ts';
import { setGlobalKeys } from './guide-window.ts';
import { pickWindowToWatch, windowsToWatch } from './window-capture.ts';
import { pageStateSchema, type WindowState } from './window-state.ts';
import type { Workers } from './workers.ts';

export interface Desktop {
  window: BrowserWindow;
  workers: Workers;
  state: WindowState;
}

export interface Service<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  input: Schema;
  run(input: z.output<Schema>, desktop: Desktop): Result | Promise<Result>;
}

const service = <Schema extends z.ZodType, Result>(definition: Service<Schema, Result>) => definition;

const DRAG_ICON_WIDTH = 96;

const CHOICES = {
  folders: { properties: ['openDirectory', 'multiSelections'] },
  files: { properties: ['openFile', 'multiSelections'] },
  folder: { properties: ['openDirectory', 'createDirectory'] },
  file: { properties: ['openFile'] },
  archive: { properties: ['openFile'], filters: [{ name: 'Rushes', extensions: ['rushes'] }] },
  image: {
    properties: ['openFile'],
    filters: [{ name: 'Images', extensions: ['jpg', 'jpeg', 'png', 'webp', 'heic', 'tif', 'tiff', 'bmp'] }],
  },
} satisfies Record<string, Electron.OpenDialogOptions>;

/** What the page needs of the operating system. Everything else is a command. */
export const services = {
  session: service({
    input: z.object({}),
    run: (_, { state }) => ({
      actions,
      mac: process.platform === 'darwin',
      libraryFolder: state.libraryFolder,
      libraryIsDefault: state.libraryFolder === defaultLibraryFolder(),
      remembered: state.current.page,
      problem: state.problem,
    }),
  }),

  remember: service({
    input: pageStateSchema,
    run: (page, { state }) => state.change({ page }),
  }),

  /** Opens the library in `folder`, or the default one. Nothing is moved. */
  switchLibrary: service({
    input: z.object({ folder: absolutePath.optional() }),
    async run({ folder }, { window, workers, state }) {
      await state.chooseLibrary(folder);
      workers.switchLibrary(state.libraryFolder);
      // Asset numbers mean something else in another library, so nothing that the page holds may stay.
      await window.webContents.session.clearCache();
      window.webContents.reloadIgnoringCache();
    },
  }),

  /** Empty if the user cancels. */
  choose: service({
    input: z.object({
      kind: z.enum(['folders', 'files', 'folder', 'file', 'archive', 'image']),
      title: z.string(),
    }),
    run: async ({ kind, title }, { window }) =>
      (await dialog.showOpenDialog(window, { title, message: title, ...CHOICES[kind] })).filePaths,
  }),

  chooseDestination: service({
    input: z.object({ name: z.string(), extension: z.string(), kind: z.string() }),
    async run({ name, extension, kind }, { window }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: join(app.getPath('documents'), `${name.replace(/[\\/:*?"<>|]/g, '-')}.${extension}`),
        filters: [{ name: kind, extensions: [extension] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? undefined : filePath;
    },
  }),

  windowsToWatch: service({ input: z.object({}), run: windowsToWatch }),

  pickWindowToWatch: service({
    input: z.object({ id: z.string().startsWith('window:'), name: z.string() }),
    run: pickWindowToWatch,
  }),

  setGlobalKeys: service({
    input: z.object({ actions: z.array(z.enum(['smallGuide', 'guideDone', 'guideBack'])) }),
    run: (wanted, { window }) => setGlobalKeys(window, wanted.actions),
  }),

  reveal: service({
    input: z.object({ path: absolutePath }),
    run: ({ path }) => shell.showItemInFolder(path),
  }),

  /** Drags a range of an asset, as a file of its own or, with `whole`, as the source file. */
  dragOut: service({
    input: z.object({ assetId: z.int(), start: z.number(), end: z.number(), whole: z.boolean() }),
    async run({ whole, ...clip }, { window, workers }) {
      const { assetId, start } = clip;
      const { path, media } = await workers.call('footage', { assetId }, unwatchedJob);
      const jpeg = media.video && (await workers.call('thumbnail', { assetId, time: start }, unwatchedJob));
      const icon = jpeg
        ? nativeImage.createFromBuffer(Buffer.from(jpeg)).resize({ width: DRAG_ICON_WIDTH })
        : await app.getFileIcon(path);
      const file = whole ? path : (await workers.call('renderClip', clip, unwatchedJob)).file;
      window.webContents.startDrag({ file, icon });
    },
  }),
};

export type ServiceName = keyof typeof services;
export type ServiceInput<Name extends ServiceName> = z.input<(typeof services)[Name]['input']>;
export type ServiceResult<Name extends ServiceName> = Awaited<ReturnType<(typeof services)[Name]['run']>>;
