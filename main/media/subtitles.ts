import chardet from 'chardet';
import iconv from 'iconv-lite';
import { RushesError } from '../base/errors.ts';
import type { Cue } from '../base/evidence.ts';
import { readUserFile } from '../base/text-file.ts';
import { parseSubtitles } from './subtitle-formats.ts';

export function readSubtitleFile(path: string): Cue[] {
  const bytes = readUserFile(path);
  const cues = parseSubtitles(iconv.decode(bytes, chardet.detect(bytes) ?? 'utf8'));
  if (!cues) throw new RushesError('invalid-input', 'It holds no SubRip, WebVTT or SubStation subtitles.');
  return cues;
}
