import { z } from 'zod';
import { checkDevices, verdictsOn } from '../../native-models/device-choice.ts';
import { describeModels, tryDevicesAgain } from '../../native-models/report.ts';
import { attempt } from '../base/errors.ts';
import { cacheFolder, homeFolder } from '../base/folders.ts';
import { changeSettings, readSettings, settingsSchema } from '../base/settings.ts';
import { automaticSize } from '../indexing/recogniser-size.ts';
import { runTool } from '../media/run.ts';
import { findTool, type Tool } from '../media/tools.ts';
import { command } from './command.ts';
import { nothing } from './schemas.ts';

const describeTool = (tool: Tool) =>
  attempt(async () => ({
    path: findTool(tool),
    version: /version (\S+)/.exec((await runTool(tool, ['-version'])).toString())?.[1] ?? 'unknown',
  }));

export const modelCommands = {
  /** What Rushes has to work with on this computer. */
  doctor: command({
    input: nothing,
    async run(_input, _workspace, job) {
      await checkDevices(job);
      const settings = readSettings();
      return {
        tools: { ffmpeg: await describeTool('ffmpeg'), ffprobe: await describeTool('ffprobe') },
        /** How each graphics device did in a first small check. Each model has its own `trials`. */
        devices: verdictsOn(),
        models: describeModels(),
        /** Undefined until the first transcription has timed this computer. */
        speechModel: settings.speechModel ?? automaticSize(),
        settings,
        folders: { home: homeFolder(), cache: cacheFolder() },
      };
    },
  }),

  /** For after a new driver or graphics card. */
  tryDevices: command({
    input: nothing,
    background: true,
    run: (_input, _workspace, job) => tryDevicesAgain(job),
  }),

  settings: command({ input: nothing, run: readSettings }),

  /** A null gives that choice back to Rushes. */
  changeSettings: command({
    input: z.partialRecord(settingsSchema.keyof(), z.unknown()),
    run: (changes) => changeSettings(changes),
  }),
};
