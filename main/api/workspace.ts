import { ChosenLanguageModel } from '../../native-models/language/chosen-model.ts';
import { LocalModels } from '../../native-models/models.ts';
import { type Library, openLibrary } from '../library/library.ts';
import { Searcher } from '../search/searcher.ts';

/** What commands share in one process. Each part is opened when a command first needs it. */
export class Workspace implements Disposable {
  readonly #libraryFolder: string;
  #library?: Library;
  #searcher?: Searcher;
  /** The models that read queries. Indexing runs its own, in other processes. */
  readonly models: LocalModels;
  readonly languageModel = new ChosenLanguageModel();

  constructor(libraryFolder: string, models = new LocalModels()) {
    this.models = models;
    this.#libraryFolder = libraryFolder;
  }

  get library(): Library {
    return (this.#library ??= openLibrary(this.#libraryFolder));
  }

  get searcher(): Searcher {
    return (this.#searcher ??= new Searcher(this.library, this.models));
  }

  [Symbol.dispose](): void {
    this.#library?.[Symbol.dispose]();
    this.#library = this.#searcher = undefined;
  }
}
