import type { ModelSource } from './catalogue/source.ts';
import type { ModelFiles } from './model-files.ts';
import type { Placement } from './runtime.ts';

export interface LoadedModel<Input, Output> {
  /** Input and output are plain data and typed arrays, since they may cross to another process. */
  run(input: Input): Promise<Output>;
  /** For a model that has a `gpuBatch`: any number of inputs, in as few runs as its placement allows. */
  runTogether?(inputs: Input[]): Promise<Output[]>;
  /** Fixed, typical work whose numbers and time show whether a device is right and fast. */
  trial?(): Promise<Float32Array>;
}

export interface Model<Input, Output, Name extends string = string> {
  /** What it does for the user: "Picture search". */
  purpose: string;
  source: ModelSource<Name>;
  /** Set if a GPU is worth trying. Such a model has a `trial`. */
  gpu?: true;
  /** How many inputs a GPU is given at once, where one is too little work to fill it. */
  gpuBatch?: number;
  /** A light model's work is slight beside a heavy one's, so a second lane that has a heavy one does not load it. */
  work?: 'light' | 'heavy';
  load(files: ModelFiles<Name>, placement: Placement): Promise<LoadedModel<Input, Output>>;
}

/** Infers a model's input, output and file names from its definition. */
export const defineModel = <Input, Output, Name extends string>(model: Model<Input, Output, Name>) => model;
