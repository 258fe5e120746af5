import type { Role, RoleReader } from './speech-roles.ts';
import { stemsOf } from './vocabulary.ts';

/** Something said, typed or written. */
export class Utterance {
  readonly text: string;
  readonly stems: Set<string>;
  readonly meaning: Float32Array;
  readonly #readRoles: RoleReader;
  #roles?: Record<Role, number>;

  constructor(text: string, meaning: Float32Array, readRoles: RoleReader) {
    this.text = text;
    this.stems = stemsOf(text);
    this.meaning = meaning;
    this.#readRoles = readRoles;
  }

  /** Choosing among tutorials reads every line of each, and needs no roles. */
  get roles(): Record<Role, number> {
    return (this.#roles ??= this.#readRoles(this.meaning));
  }
}
