export interface Content {
  bytes: number;
  sha256: string;
}

export interface PublishedFile extends Content {
  /**
   * Other bytes that serve in the published file's place: the same model behind the same inputs and outputs,
   * which `npm run models:test` makes from a package. They are never downloaded.
   */
  standIn?: Content;
}

/** Where a model's files come from, exactly, and on what terms. */
export interface ModelSource<Name extends string = string> {
  title: string;
  /** The repository on the Hugging Face hub, and the folder that holds its files on this computer. */
  id: string;
  revision: string;
  licence: string;
  files: Record<Name, PublishedFile>;
}

export const sizeOf = (source: ModelSource): number =>
  Object.values(source.files).reduce((sum, file) => sum + file.bytes, 0);
