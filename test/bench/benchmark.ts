export interface Figure {
  /** What was measured: "Rescan 20,000 unchanged files". */
  name: string;
  value: number;
  unit: string;
  /** The goal, in words: "under 2". */
  target?: string;
}

/** The default export of each file in `areas`. `scratch` is an empty folder, removed afterwards. */
export type Benchmark = (scratch: string) => AsyncIterable<Figure>;

export async function secondsTaken(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}
