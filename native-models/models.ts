import { unless } from '../main/base/errors.ts';
import { type Job, openedOnce } from '../main/base/job.ts';
import { entailmentModel } from './adapters/entailment.ts';
import { captionModel, pictureModel } from './adapters/picture.ts';
import { readerModel } from './adapters/reader.ts';
import { rerankerModel, sentenceModel } from './adapters/sentences.ts';
import { soundModel } from './adapters/sound.ts';
import { speakerModel } from './adapters/speaker.ts';
import { speechModel } from './adapters/speech/recogniser.ts';
import { textDetectorModel, textRecogniserModel } from './adapters/text.ts';
import { voiceModel } from './adapters/voice.ts';
import { provideFiles } from './model-files.ts';
import type { Model } from './model.ts';
import { onCpu, QUERY_THREADS } from './runtime.ts';

export const MODELS = {
  picture: pictureModel,
  caption: captionModel,
  sentence: sentenceModel,
  reranker: rerankerModel,
  reader: readerModel,
  entailment: entailmentModel,
  voice: voiceModel,
  speaker: speakerModel,
  sound: soundModel,
  'text-detector': textDetectorModel,
  'text-recogniser': textRecogniserModel,
  'speech-tiny': speechModel('tiny'),
  'speech-base': speechModel('base'),
  'speech-small': speechModel('small'),
};

export type ModelName = keyof typeof MODELS;
export type Runner<Name extends ModelName> = Awaited<ReturnType<(typeof MODELS)[Name]['load']>>['run'];

export const modelNamed = (name: ModelName): Model<unknown, unknown> => MODELS[name];

/** Gives out models ready to run, downloading and building each on its first use. */
export abstract class Models {
  readonly #opened = new Map<ModelName, (job: Job) => Promise<(input: unknown) => Promise<unknown>>>();

  /** Rejects with `model-unavailable` if the model cannot be had. A later call tries again. */
  open<Name extends ModelName>(name: Name, job: Job): Promise<Runner<Name>> {
    if (!this.#opened.has(name))
      this.#opened.set(
        name,
        openedOnce((own) => this.start(name, own)),
      );
    return this.#opened.get(name)!(job) as Promise<Runner<Name>>;
  }

  /** For a model that the work can do without. */
  openIfAvailable<Name extends ModelName>(name: Name, job: Job): Promise<Runner<Name> | undefined> {
    return this.open(name, job).catch(unless('model-unavailable'));
  }

  protected abstract start(name: ModelName, job: Job): Promise<(input: unknown) => Promise<unknown>>;
}

/** Models that run in this process, on the CPU: for queries, where a reply matters more than throughput. */
export class LocalModels extends Models {
  protected threadsFor(_name: ModelName): number {
    return QUERY_THREADS;
  }

  protected async start(name: ModelName, job: Job) {
    const model = modelNamed(name);
    const loaded = await model.load(await provideFiles(model.source, job), onCpu(this.threadsFor(name)));
    return (input: unknown) => loaded.run(input);
  }
}
