interface Maker<Elements> {
  new (buffer: SharedArrayBuffer, offset: number, length: number): Elements;
  BYTES_PER_ELEMENT: number;
}

const spare: SharedArrayBuffer[] = [];
const MOST_SPARE = 4;

/**
 * An array that may hold anything, until it is disposed of. A search of a large library needs several of millions of
 * elements, and fresh memory is slower to touch than they are to fill.
 */
export function borrow<Elements extends Float32Array | Int32Array | Int8Array>(
  Kind: Maker<Elements>,
  length: number,
): Elements & Disposable {
  const bytes = length * Kind.BYTES_PER_ELEMENT;
  const last = spare.pop();
  // There is room for the library to grow.
  const buffer = last && last.byteLength >= bytes ? last : new SharedArrayBuffer(2 * bytes);
  const giveBack = () => {
    if (spare.length < MOST_SPARE) spare.push(buffer);
  };
  return Object.assign(new Kind(buffer, 0, length), { [Symbol.dispose]: giveBack });
}

/** A copy that another thread can read. */
export function shared<Elements extends Float32Array | Int8Array>(
  Kind: Maker<Elements>,
  elements: Elements,
): Elements {
  const copy = new Kind(new SharedArrayBuffer(elements.byteLength), 0, elements.length);
  copy.set(elements);
  return copy;
}
