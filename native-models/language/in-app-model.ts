import { basename } from 'node:path';
import {
  type GbnfJsonSchema,
  getLlama,
  type Llama,
  LlamaChat,
  LlamaLogLevel,
  type LlamaModel,
  resolveChatWrapper,
} from 'node-llama-cpp';
import pLimit from 'p-limit';
import { RushesError } from '../../main/base/errors.ts';
import { readSettings } from '../../main/base/settings.ts';
import { type Exchange, LanguageModel } from './language-model.ts';

/** Rushes's prompts are short, and each 1,000 tokens of context take about 150 MB. */
const MOST_CONTEXT_TOKENS = 4096;
/** The editor beside Rushes needs the memory more than an idle model does. */
const IDLE_MILLISECONDS = 5 * 60_000;

const openLlama = (gpu: boolean) =>
  getLlama({ gpu: gpu && 'auto', build: 'never', skipDownload: true, logLevel: LlamaLogLevel.disabled });

/** zod writes a choice of types as `anyOf`, and the grammar builder reads only `oneOf`. */
const forGrammar = (schema: object) =>
  JSON.parse(JSON.stringify(schema).replaceAll('"anyOf":', '"oneOf":')) as GbnfJsonSchema;

function cannotLoad(path: string, error: unknown): RushesError {
  return new RushesError(
    'model-unavailable',
    `${path} cannot be run as a language model: ${(error as Error).message}`,
  );
}

/** A GGUF model that llama.cpp runs in this process, on the GPU where there is one. */
export class InAppModel extends LanguageModel {
  readonly #path: string;
  readonly #llama: Llama;
  /** Only the tokenizer, which stays when the weights are let go. */
  readonly #vocabulary: LlamaModel;
  readonly #inTurn = pLimit(1);
  #chat?: LlamaChat;
  #idle?: NodeJS.Timeout;

  static async open(path: string, name = basename(path, '.gguf')): Promise<InAppModel> {
    try {
      const llama = await openLlama(readSettings().device !== 'cpu');
      return new InAppModel(path, name, llama, await llama.loadModel({ modelPath: path, vocabOnly: true }));
    } catch (error) {
      throw cannotLoad(path, error);
    }
  }

  private constructor(path: string, name: string, llama: Llama, vocabulary: LlamaModel) {
    const trained = vocabulary.fileInsights.trainContextSize ?? MOST_CONTEXT_TOKENS;
    super({ name, contextTokens: Math.min(trained, MOST_CONTEXT_TOKENS), seesPictures: false });
    this.#path = path;
    this.#llama = llama;
    this.#vocabulary = vocabulary;
  }

  protected override countTokens(text: string): number {
    return this.#vocabulary.tokenize(text).length;
  }

  protected complete(exchange: Exchange, signal: AbortSignal): Promise<string> {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      clearTimeout(this.#idle);
      try {
        const chat = (this.#chat ??= await this.#load(signal));
        const { response } = await chat.generateResponse(
          [
            { type: 'system', text: exchange.system },
            { type: 'user', text: exchange.user },
            { type: 'model', response: [] },
          ],
          {
            grammar: await this.#llama.createGrammarForJsonSchema(forGrammar(exchange.schema) as never),
            maxTokens: exchange.replyTokens,
            temperature: exchange.temperature,
            seed: 1,
            // A claim should repeat its evidence's words.
            repeatPenalty: false,
            signal,
          },
        );
        return response;
      } finally {
        this.#idle = setTimeout(() => void this.#unload(), IDLE_MILLISECONDS).unref();
      }
    });
  }

  async #load(signal: AbortSignal): Promise<LlamaChat> {
    const contextSize = this.contextTokens;
    let model: LlamaModel | undefined;
    try {
      model = await this.#llama.loadModel({
        modelPath: this.#path,
        gpuLayers: { fitContext: { contextSize } },
        loadSignal: signal,
      });
      // Its threads wait for each other at every step, so one that has to share a core stalls them all.
      const threads = Math.max(1, this.#llama.cpuMathCores - 1);
      const context = await model.createContext({ contextSize, threads });
      return new LlamaChat({
        contextSequence: context.getSequence(),
        chatWrapper: resolveChatWrapper(model, {
          customWrapperSettings: { qwen: { thoughts: 'discourage' } },
        }),
      });
    } catch (error) {
      await model?.dispose();
      signal.throwIfAborted();
      throw cannotLoad(this.#path, error);
    }
  }

  #unload(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#chat?.model.dispose();
      this.#chat = undefined;
    });
  }

  override async close(): Promise<void> {
    await this.#unload();
    clearTimeout(this.#idle);
  }
}
