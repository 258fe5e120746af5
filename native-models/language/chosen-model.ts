import { z } from 'zod';
import { type Job, reportBusy } from '../../main/base/job.ts';
import type { LanguageChoice, ServerChoice } from '../../main/base/language-choice.ts';
import { changeSettings, readSettings } from '../../main/base/settings.ts';
import { CHAT, CHAT_FILE } from '../catalogue/language.ts';
import { provideFiles } from '../model-files.ts';
import { forgetKey, KEY_VARIABLE, readKey, storeKey } from './keychain.ts';
import type { Abilities, LanguageModel } from './language-model.ts';

const TRIAL = {
  prompt: {
    instructions: 'Say whether the line is about weather.',
    material: { line: 'It rained.' },
    replyTokens: 40,
  },
  schema: z.object({ weather: z.boolean() }),
};

async function connect(choice: ServerChoice, job: Job, newKey?: string): Promise<LanguageModel> {
  const { ServerModel } = await import('./server-model.ts');
  const key = newKey ?? process.env[KEY_VARIABLE] ?? (choice.hasKey && (await readKey(choice.url)));
  return ServerModel.connect(choice, key, job.signal);
}

const originOf = (choice?: LanguageChoice) =>
  choice?.kind === 'server' ? new URL(choice.url).origin : undefined;

/** The language model that the settings name at this moment. */
export class ChosenLanguageModel {
  /** A model in this process is kept between commands. A server is asked afresh, since its model may change. */
  #inApp?: { path: string; model: LanguageModel };

  /** Undefined if the user has set up none. Rejects with `model-unavailable` if theirs cannot be used. */
  async open(job: Job): Promise<LanguageModel | undefined> {
    return this.#start(readSettings().languageModel, job);
  }

  /**
   * Tries `choice`, downloading it if need be, and stores it only if it answers. A server keeps its key and
   * consent for as long as its origin stays the same. An empty `key` removes the one that it had.
   */
  async choose(
    wanted: LanguageChoice | undefined,
    { key, allowRemote }: { key?: string; allowRemote?: boolean },
    job: Job,
  ): Promise<Abilities | undefined> {
    const before = readSettings().languageModel;
    const old = before?.kind === 'server' ? before : undefined;
    const kept = originOf(old) === originOf(wanted) ? old : undefined;
    const hasKey = (key === undefined ? kept?.hasKey : key !== '') || undefined;
    const choice =
      wanted?.kind === 'server'
        ? { ...wanted, hasKey, consentTo: allowRemote ? originOf(wanted) : kept?.consentTo }
        : wanted;

    const model = await this.#start(choice, job, key);
    if (model) reportBusy(job, `Trying ${model.name}`);
    await model?.reply(TRIAL.prompt, TRIAL.schema, job);

    if (key && choice?.kind === 'server') await storeKey(choice.url, key);
    changeSettings({ languageModel: choice ?? null });
    if (old?.hasKey && !(kept && hasKey)) await forgetKey(old.url);
    return (
      model && { name: model.name, contextTokens: model.contextTokens, seesPictures: model.seesPictures }
    );
  }

  async #start(
    choice: LanguageChoice | undefined,
    job: Job,
    key?: string,
  ): Promise<LanguageModel | undefined> {
    if (!choice || choice.kind === 'server') {
      await this.#letGo();
      return choice && connect(choice, job, key);
    }
    const path = choice.kind === 'file' ? choice.path : (await provideFiles(CHAT, job))[CHAT_FILE];
    if (this.#inApp?.path !== path) {
      await this.#letGo();
      const { InAppModel } = await import('./in-app-model.ts');
      this.#inApp = {
        path,
        model: await InAppModel.open(path, choice.kind === 'file' ? undefined : CHAT.title),
      };
    }
    return this.#inApp.model;
  }

  async #letGo(): Promise<void> {
    await this.#inApp?.model.close();
    this.#inApp = undefined;
  }
}
