import { closeSync, openSync, readSync } from 'node:fs';

export interface Weight {
  data: Float32Array;
  shape: number[];
}

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;

const HEADER_LENGTH_BYTES = 8;

/** A safetensors file. Each tensor is read when it is asked for, so the file is never held whole. */
export class Weights implements Disposable {
  readonly #file: number;
  readonly #header: Header;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
    const length = Number(new DataView(this.#read(0, HEADER_LENGTH_BYTES)).getBigUint64(0, true));
    this.#header = JSON.parse(new TextDecoder().decode(this.#read(HEADER_LENGTH_BYTES, length))) as Header;
    this.#dataStart = HEADER_LENGTH_BYTES + length;
  }

  has(name: string): boolean {
    return name in this.#header;
  }

  get(name: string): Weight {
    const entry = this.#header[name];
    if (entry?.dtype !== 'F32' && entry?.dtype !== 'F16')
      throw new Error(`The weights have no floating-point tensor named ${name}.`);
    const [start, end] = entry.data_offsets;
    const bytes = this.#read(this.#dataStart + start, end - start);
    const data = entry.dtype === 'F16' ? new Float32Array(new Float16Array(bytes)) : new Float32Array(bytes);
    return { data, shape: entry.shape };
  }

  #read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    readSync(this.#file, bytes, 0, length, position);
    return bytes.buffer;
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }
}
