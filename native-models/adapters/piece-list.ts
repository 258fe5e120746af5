/** A piece of a Unigram vocabulary. */
export interface Piece {
  text: string;
  id: number;
  score: number;
}

const LINE_END = 0x0a;

/** Up to its closing quotation mark, so that a line starts with the key of every start of its piece. */
const keyOf = (text: string) => Buffer.from(JSON.stringify(text).slice(0, -1));

/** A vocabulary as sorted lines, which are searched where they lie. Parsing a quarter of a million takes 0.3 s. */
export class PieceList {
  readonly #lines: Buffer;

  constructor(lines: Buffer) {
    this.#lines = lines;
  }

  static linesOf(vocabulary: [text: string, score: number][]): Buffer {
    const lines = vocabulary.map(([text, score], id) =>
      Buffer.from(`${JSON.stringify(text)},${id},${score}\n`),
    );
    return Buffer.concat(lines.sort((a, b) => a.compare(b)));
  }

  find(text: string): Piece | undefined {
    const line = this.#lineStarting(Buffer.from(JSON.stringify(text)));
    if (!line) return undefined;
    const [, id, score] = JSON.parse(`[${line.toString()}]`) as [string, number, number];
    return { text, id, score };
  }

  /** Every piece that occurs in `word`. */
  *within(word: string): Generator<Piece> {
    const letters = Array.from(word);
    for (let start = 0; start < letters.length; start++) {
      for (let end = start + 1; end <= letters.length; end++) {
        const text = letters.slice(start, end).join('');
        if (!this.#lineStarting(keyOf(text))) break;
        const piece = this.find(text);
        if (piece) yield piece;
      }
    }
  }

  #lineStarting(key: Buffer): Buffer | undefined {
    const lines = this.#lines;
    for (let [low, high] = [0, lines.length]; low < high;) {
      let start = (low + high) >> 1;
      while (start > low && lines[start - 1] !== LINE_END) start--;
      let same = 0;
      while (same < key.length && lines[start + same] === key[same]) same++;
      if (same === key.length) return lines.subarray(start, lines.indexOf(LINE_END, start));
      if (lines[start + same]! > key[same]!) high = start;
      else for (low = start + same; lines[low++] !== LINE_END;);
    }
    return undefined;
  }
}
