import { execFileSync } from 'node:child_process';
import { findTool } from '../../main/media/tools.ts';

/** Runs ffmpeg to make or inspect test footage, and returns what it wrote to standard output. */
export function ffmpeg(...args: (string | number)[]): Buffer {
  return execFileSync(findTool('ffmpeg'), ['-v', 'error', '-nostdin', '-y', ...args.map(String)], {
    maxBuffer: 2 ** 30,
  });
}
