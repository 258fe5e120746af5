import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readSubtitleFile } from '../../main/media/subtitles.ts';
import { sharedPath } from '../support/shared.ts';

const folder = 'data/interchange/subtitles';
const cuesOf = (name: string) => readSubtitleFile(sharedPath(folder, name));

/** How many cues say something, then the start and the number of words of the last, as read from each file. */
const EXPECTED: Record<string, [cues: number, start?: number, words?: number]> = {
  'aegisub-graphics.ass': [0],
  'basic.srt': [6, 151.4, 4],
  'carriage-return.srt': [3, 10.733, 11],
  'comments.vtt': [3, 145, 4],
  'cue-tags.vtt': [3, 20.5, 2],
  'dialogue.ass': [11, 53.5, 3],
  'empty-cue.srt': [4, 21.58, 3],
  'entities.srt': [3, 6.331, 7],
  'entities.vtt': [3, 6.331, 7],
  'identifiers.vtt': [6, 23.88, 3],
  'no-indexes.srt': [6, 151.4, 4],
  'non-utf8.srt': [6, 151.4, 4],
  'overrides.ass': [5, 0, 6],
  'plain.srt': [5, 21.58, 3],
  'plain.vtt': [16, 61.35, 3],
  'regions-styles.vtt': [6, 151.4, 4],
  'styled.srt': [10, 720, 5],
  'v4.ssa': [6, 151.4, 4],
  'youtube-rolling.vtt': [3, 304.08, 6],
};

it.each(readdirSync(sharedPath(folder)))('reads every cue of %s, and nothing but words', (name) => {
  const cues = cuesOf(name);
  const last = cues.slice(-1).flatMap(({ start, text }) => [start, text.split(' ').length]);
  expect([cues.length, ...last]).toEqual(EXPECTED[name]);
  for (const { text } of cues) expect(text).not.toMatch(/<\S|[{}]|&\w+;|\\N|-->|NOTE|X1:|\p{Cc}/u);
});

it('reads one script alike from SubRip, UTF-16, WebVTT and SubStation', () => {
  const said = (name: string) => cuesOf(name).map(({ start, end, text }) => ({ start, end, text }));
  for (const name of ['no-indexes.srt', 'non-utf8.srt', 'regions-styles.vtt', 'v4.ssa'])
    expect(said(name), name).toEqual(said('basic.srt'));
});

it('says no word of rolling captions twice', () => {
  const words = cuesOf('youtube-rolling.vtt').flatMap(({ text }) => text.split(' '));
  expect(words).toEqual([...new Set(words)]);
});
