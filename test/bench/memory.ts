import { execFileSync } from 'node:child_process';

/** The resident memory of a process and all that it has started. */
export function megabytesOf(root: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const of = (pid: number): number =>
    rows.reduce(
      (sum, [own, parent, size]) => sum + (own === pid ? size! / 1024 : parent === pid ? of(own!) : 0),
      0,
    );
  return of(root);
}
