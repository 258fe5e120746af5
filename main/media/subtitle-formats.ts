import { decodeHTML } from 'entities';
import type { Cue } from '../base/evidence.ts';
import { type Caption, cuesOfCaptions } from './captions.ts';

const TIME = String.raw`(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,6})?`;
const TIMING = new RegExp(String.raw`^(${TIME})\s*[-–—]{1,3} ?>\s*(${TIME})`);
/** Only these are markup: any other "<" is something that was said. */
const MARKUP =
  /<\/?(?:[biuscv]|font|span|lang|ruby|rt|br)(?:[\s.][^<>]{0,300})?\/?>|<[\d:.]{5,14}>|\{\\[^{}]*\}/gi;
const VOICE = /^<v(?:\.[^\s<>]*)?\s([^<>]+)>/;

function secondsOf(time: string): number {
  const [clock, fraction = '0'] = time
    .trim()
    .replace(/^(\d+:\d+:\d+):/, '$1.')
    .split(/[.,]/);
  const whole = clock!.split(':').reduce((total, part) => total * 60 + Number(part), 0);
  return Number(`${whole}.${fraction}`);
}

const tidy = (text: string): string =>
  text
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();

function linesOf(body: string[]): Caption['lines'] {
  let speaker: string | undefined;
  return body
    .flatMap((line) => line.split(/(?=<v[\s.])|<br ?\/?>/i))
    .map((part) => {
      const voice = VOICE.exec(part)?.[1];
      if (voice) speaker = tidy(decodeHTML(voice));
      return { text: tidy(decodeHTML(part.replace(MARKUP, ''))), speaker };
    });
}

/** SubRip and WebVTT. Blank lines and cue numbers are unreliable in real files, so only timing lines divide cues. */
function timedCaptions(lines: string[]): Caption[] {
  const isWebVtt = lines.find(Boolean)?.startsWith('WEBVTT');
  const timings = lines.flatMap((line, at) => {
    const match = TIMING.exec(line);
    return match ? [{ at, start: secondsOf(match[1]!), end: secondsOf(match[2]!) }] : [];
  });
  return timings.map(({ at, start, end }, index) => {
    const next = timings[index + 1];
    let body = lines.slice(at + 1, next?.at);
    if (isWebVtt) {
      const first = body.findIndex(Boolean);
      const note = body.findIndex((line, row) => body[row - 1] === '' && /^(NOTE|STYLE|REGION)\b/.test(line));
      if (note >= 0) body = body.slice(0, note);
      // A line that stands between a blank one and the next timing is that cue's name.
      else if (next && body.at(-2) === '' && (first < body.length - 1 || body[0] === '')) body.pop();
    } else {
      const last = body.findLastIndex(Boolean);
      const isAlone = body[last - 1] === '' || (next && last === body.length - 1);
      if (isAlone && /^\d+$/.test(body[last] ?? '')) body = body.slice(0, last);
    }
    return { start, end, lines: linesOf(body) };
  });
}

function subStationCaptions(lines: string[]): Caption[] {
  let columns = ['layer', 'start', 'end', 'style', 'name', 'marginl', 'marginr', 'marginv', 'effect', 'text'];
  return lines.flatMap((line) => {
    const [, kind, rest = ''] = /^(Format|Dialogue):(.*)/i.exec(line) ?? [];
    const values = rest.split(',');
    if (kind?.toLowerCase() === 'format' && /\btext\b/i.test(rest))
      columns = values.map((name) => name.trim().toLowerCase());
    if (kind?.toLowerCase() !== 'dialogue') return [];
    const field = (name: string) => values[columns.indexOf(name)] ?? '';
    const text = values
      .slice(columns.length - 1)
      .join()
      // Between \p1 and \p0 the text is a drawing.
      .replace(/\\p[1-9].*?(?:\\p0|$)/g, (drawing) => (drawing.endsWith('\\p0') ? '' : '}'))
      .replace(/\{[^{}]*\}/g, '')
      .replaceAll('\\h', ' ');
    const speaker = tidy(field('name') || field('actor')) || undefined;
    return {
      start: secondsOf(field('start')),
      end: secondsOf(field('end')),
      lines: text.split(/\\n/i).map((part) => ({ text: tidy(part), speaker })),
    };
  });
}

/** What is said in SubRip, WebVTT or SubStation text, in time order. Undefined if it is none of those. */
export function parseSubtitles(text: string): Cue[] | undefined {
  const lines = text.split(/\r*\n|\r/).map((line) => line.trim());
  const isSubStation = lines.some((line) => /^\[Events\]$/i.test(line));
  const all = isSubStation ? subStationCaptions(lines) : timedCaptions(lines);
  if (all.length === 0 && !isSubStation && !/^\s*(WEBVTT|$)/.test(text)) return undefined;

  return cuesOfCaptions(all);
}
