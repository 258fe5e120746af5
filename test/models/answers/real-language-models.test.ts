import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import type { LanguageChoice } from '../../../main/base/language-choice.ts';
import { downloadFolder, provideFiles } from '../../../native-models/model-files.ts';
import { rushesJson } from '../../support/command-line.ts';
import { FLOOD, recording } from '../../support/flood.ts';
import { put } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { skipBecause } from '../../support/skip.ts';

/** So small that it invents facts, which makes it a good test of the critic. */
const TINY_CHAT = {
  title: 'SmolLM2 135M',
  id: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
  licence: 'Apache-2.0',
  files: {
    'config.json': { bytes: 861, sha256: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a' },
    'generation_config.json': {
      bytes: 132,
      sha256: '87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013',
    },
    'model.safetensors': {
      bytes: 269060552,
      sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
    },
    'special_tokens_map.json': {
      bytes: 655,
      sha256: '2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52',
    },
    'tokenizer.json': {
      bytes: 2104556,
      sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
    },
    'tokenizer_config.json': {
      bytes: 3764,
      sha256: '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
    },
  },
};
const NAME = 'rushes-test';
const CONTEXT_TOKENS = 3072;

const url = process.env.RUSHES_TEST_OLLAMA;
const root = scratchFolders()();
const ollama = (...args: string[]) =>
  execFileSync('ollama', args, {
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, OLLAMA_HOST: url },
  });

describe.skipIf(skipBecause(!url && 'RUSHES_TEST_OLLAMA names no running Ollama. .ci/run starts one.'))(
  'a real language model',
  () => {
    const workspace = new Workspace(join(root, 'library'));
    const choose = (choice?: LanguageChoice) =>
      dispatch('chooseLanguageModel', { choice }, workspace, unwatchedJob);
    let gguf: string;

    beforeAll(async () => {
      await provideFiles(TINY_CHAT, unwatchedJob);
      const recipe = `FROM ${downloadFolder(TINY_CHAT)}\nPARAMETER num_ctx ${CONTEXT_TOKENS}\nPARAMETER num_thread 1\n`;
      ollama('create', NAME, '--file', put(join(root, 'Modelfile'), recipe));
      // What Ollama made of the weights is a GGUF file, which serves the other back end too.
      gguf = /^FROM (.+)$/m.exec(ollama('show', NAME, '--modelfile'))![1]!;
      rushesJson(
        'add',
        recording(root, 'farmer', FLOOD.farmer),
        '--only',
        'speech',
        '--library',
        join(root, 'library'),
      );
    });
    afterAll(async () => {
      await choose(undefined);
      workspace[Symbol.dispose]();
      ollama('stop', NAME);
    });

    describe.each([
      ['behind Ollama', (): LanguageChoice => ({ kind: 'server', url: url!, model: NAME }), CONTEXT_TOKENS],
      ['in the app', (): LanguageChoice => ({ kind: 'file', path: gguf }), 4096],
    ])('%s', (_, choice, contextTokens) => {
      test('its real context is found, it keeps to a schema, and it can be cancelled', async () => {
        expect((await choose(choice())).abilities).toMatchObject({ contextTokens, seesPictures: false });
        const model = (await workspace.languageModel.open(unwatchedJob))!;
        const prompt = {
          instructions: 'Name the colour.',
          material: { line: 'The car is red.' },
          replyTokens: 60,
        };
        const schema = z.object({ colour: z.enum(['vermilion', 'teal']), sure: z.boolean().nullable() });
        const controller = new AbortController();
        const cancelled = model.reply(prompt, schema, { ...unwatchedJob, signal: controller.signal });
        controller.abort();
        await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
        expect((await model.reply(prompt, schema, unwatchedJob)).colour).toMatch(/vermilion|teal/);
      });

      test('whatever it writes, only what the footage supports goes out', async () => {
        const question = 'What did the flood do?';
        const { statements, dropped } = await dispatch('ask', { question }, workspace, unwatchedJob);
        expect(statements.length + dropped.length).toBeGreaterThan(0);
        for (const { text, citations } of statements) {
          expect(
            (await dispatch('verify', { claim: text }, workspace, unwatchedJob)).support,
            text,
          ).toBeGreaterThanOrEqual(0.5);
          for (const { quote } of citations) expect(FLOOD.farmer.join(' ')).toContain(quote);
        }
      });
    });

    test('a file that is no model is refused, and the choice stays', async () => {
      const path = put(join(root, 'notes.gguf'), 'not a model');
      await expect(choose({ kind: 'file', path })).rejects.toThrow(
        'notes.gguf cannot be run as a language model',
      );
      expect((await dispatch('languageModel', {}, workspace, unwatchedJob)).choice).toEqual({
        kind: 'file',
        path: gguf,
      });
    });
  },
);
