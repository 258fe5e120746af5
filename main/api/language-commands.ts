import { z } from 'zod';
import { CHAT } from '../../native-models/catalogue/language.ts';
import { sizeOf } from '../../native-models/catalogue/source.ts';
import { isOnThisComputer } from '../../native-models/model-files.ts';
import { languageChoiceSchema } from '../base/language-choice.ts';
import { readSettings } from '../base/settings.ts';
import { command } from './command.ts';
import { nothing } from './schemas.ts';

export const HOW_TO_CHOOSE = 'Choose one in Settings › Language, or with “rushes language-model”.';

export const languageCommands = {
  /** Which language model is chosen, and what the built-in one is. Nothing is started or called. */
  languageModel: command({
    input: nothing,
    run: () => ({
      choice: readSettings().languageModel,
      builtIn: {
        title: CHAT.title,
        licence: CHAT.licence,
        bytes: sizeOf(CHAT),
        present: isOnThisComputer(CHAT),
      },
    }),
  }),

  /** Tries a model and, if it answers, uses it from now on. With no `choice`, none is used. */
  chooseLanguageModel: command({
    input: z.strictObject({
      choice: languageChoiceSchema.optional(),
      key: z
        .string()
        .trim()
        .regex(/^[!-~]*$/, 'a key is one word of plain characters')
        .optional(),
      allowRemote: z.boolean().optional(),
    }),
    run: async ({ choice, ...access }, { languageModel }, job) => ({
      abilities: await languageModel.choose(choice, access, job),
    }),
  }),
};
