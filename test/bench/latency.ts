import { secondsTaken } from './benchmark.ts';

/** The slowest of the queries, each at its quickest of three runs, in milliseconds. */
export async function slowestOf(
  queries: string[],
  search: (query: string) => Promise<unknown>,
): Promise<number> {
  let slowest = 0;
  for (const query of queries) {
    const times: number[] = [];
    for (let run = 0; run < 3; run++) times.push(await secondsTaken(() => search(query)));
    slowest = Math.max(slowest, Math.min(...times));
  }
  return 1000 * slowest;
}
