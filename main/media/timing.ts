import type { Rational } from '../time/rational.ts';
import type { StartTimecode } from '../time/timecode.ts';
import type { ProbedStream, ProbeOutput } from './probe-output.ts';

export function parseRatio(text: string | undefined): Rational | undefined {
  const [num, den] = (text ?? '').split(/[/:]/).map(Number);
  return num && den ? { num, den } : undefined;
}

/** The rate that an editor would give the stream. */
export const frameRateOf = (stream: ProbedStream): Rational =>
  parseRatio(stream.avg_frame_rate) ?? parseRatio(stream.r_frame_rate) ?? { num: 25, den: 1 };

export const startTimecodeOf = (_output: ProbeOutput, _picture?: ProbedStream): StartTimecode | undefined =>
  undefined;
