import chardet from 'chardet';
import iconv from 'iconv-lite';
import { RushesError, unless } from '../base/errors.ts';
import type { Cue } from '../base/evidence.ts';
import type { Footage } from '../base/media-info.ts';
import { readUserFile } from '../base/text-file.ts';
import { inputOf, runTool } from './run.ts';
import { parseSubtitles } from './subtitle-formats.ts';

export function readSubtitleFile(path: string): Cue[] {
  const bytes = readUserFile(path);
  const cues = parseSubtitles(iconv.decode(bytes, chardet.detect(bytes) ?? 'utf8'));
  if (!cues) throw new RushesError('invalid-input', 'It holds no SubRip, WebVTT or SubStation subtitles.');
  return cues;
}

export async function readEmbeddedSubtitles(
  { path, media }: Footage,
  stream: number,
  signal: AbortSignal,
): Promise<Cue[]> {
  const args = ['-copyts', ...inputOf(path), '-map', `0:${stream}`, '-f', 'ass', 'pipe:1'];
  // Subtitles that cannot be decoded leave the sound to be transcribed.
  const text = await runTool('ffmpeg', args, { signal }).catch(unless('unreadable-media'));
  return (parseSubtitles(text?.toString() ?? '') ?? [])
    .map((cue) => ({ ...cue, start: Math.max(0, cue.start - media.origin), end: cue.end - media.origin }))
    .filter(({ end }) => end > 0);
}
