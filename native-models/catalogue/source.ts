export interface PublishedFile {
  bytes: number;
  sha256: string;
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
