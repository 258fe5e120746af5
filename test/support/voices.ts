import { join } from 'node:path';
import { ffmpeg } from './ffmpeg.ts';

export const VOICES = {
  harbour: 'The fishing boats come back to the harbour every evening.',
  bridge: 'We crossed the old bridge before the storm began.',
  camera: 'Put the camera on the table and turn off the light.',
};
export type Voice = keyof typeof VOICES;

const voicePath = (voice: Voice): string => join(import.meta.dirname, '../models/voices', `${voice}.opus`);

export const voiceSamples = (voice: Voice): Float32Array =>
  new Float32Array(
    new Uint8Array(ffmpeg('-i', voicePath(voice), '-ar', 16_000, '-ac', 1, '-f', 'f32le', '-')).buffer,
  );

/** Writes a recording of `seconds` in which each sentence starts at its time. Returns when each is spoken. */
export function recordVoices(path: string, seconds: number, starts: [Voice, number][]) {
  const delays = starts
    .map(([, start], n) => `[${n}]aresample=16000,adelay=${start * 1000}[v${n}];`)
    .join('');
  const mix = `${starts.map((_, n) => `[v${n}]`).join('')}amix=${starts.length}:normalize=0,apad=whole_dur=${seconds}`;
  ffmpeg(...starts.flatMap(([voice]) => ['-i', voicePath(voice)]), '-filter_complex', delays + mix, path);
  return starts.map(([voice, start]) => ({ voice, start, end: start + voiceSamples(voice).length / 16_000 }));
}
