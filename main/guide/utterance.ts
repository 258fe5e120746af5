import { addStoredTo, addTo, fromStoredBytes, normalise } from '../../native-models/vectors.ts';
import type { Role, RoleReader } from './speech-roles.ts';
import { stemsOf } from './vocabulary.ts';

/** Something said, typed or written. */
export class Utterance {
  readonly text: string;
  readonly stems: Set<string>;
  /** Stored bytes, until the meaning of this one line is wanted. */
  #meaning: Float32Array | Uint8Array;
  readonly #readRoles: RoleReader;
  #roles?: Record<Role, number>;

  constructor(text: string, meaning: Float32Array | Uint8Array, readRoles: RoleReader) {
    this.text = text;
    this.stems = stemsOf(text);
    this.#meaning = meaning;
    this.#readRoles = readRoles;
  }

  get meaning(): Float32Array {
    if (this.#meaning instanceof Uint8Array) this.#meaning = fromStoredBytes([this.#meaning])[0]!;
    return this.#meaning;
  }

  /** The unit vector of what all these say together. */
  static meaningOf(all: Utterance[]): Float32Array | undefined {
    if (all.length === 0) return undefined;
    const total = new Float32Array(all[0]!.#meaning.length);
    for (const utterance of all) {
      const own = utterance.#meaning;
      if (own instanceof Uint8Array) addStoredTo(total, own);
      else addTo(total, own);
    }
    return normalise(total);
  }

  /** Choosing among tutorials reads every line of each, and needs no roles. */
  get roles(): Record<Role, number> {
    return (this.#roles ??= this.#readRoles(this.meaning));
  }
}
