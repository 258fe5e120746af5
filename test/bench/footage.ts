import { join } from 'node:path';
import { ffmpeg } from '../support/ffmpeg.ts';
import { recordVoices, type Voice, VOICES } from '../support/voices.ts';

type Arguments = (string | number)[];

/** A fractal in fine detail, which is drawn once: drawing every frame would take longer than any benchmark. */
const scenery = (size: string) =>
  `mandelbrot=s=${size}:r=25:start_scale=0.01:maxiter=300,trim=end_frame=1,format=yuv420p,loop=-1:1,setpts=N/25/TB`;

/** A hand-held camera with grain, which looks elsewhere every `shotSeconds`. */
export function handHeld(width: number, height: number, shotSeconds: number): string {
  const shot = `floor(t/${shotSeconds})`;
  const x = `iw/30+mod(${shot}*0.37,0.9)*ow+ow/60*sin(1.1*t)+ow/200*sin(4.7*t)`;
  const y = `ih/30+mod(${shot}*0.61,0.9)*oh+oh/60*sin(1.9*t)`;
  return `${scenery('2560x1440')},crop=1280:720:'${x}':'${y}',hue=h='83*${shot}',scale=${width}:${height},noise=alls=6:allf=t`;
}

export const H264 = ['-c:v', 'libx264', '-preset', 'superfast', '-sc_threshold', 0];

/** Encodes `seconds` of `picture` once, and repeats that to make a long file quickly. Returns both. */
export function repeated(path: string, picture: string, seconds: number, times: number, encoding: Arguments) {
  const piece = path.replace(/\.\w+$/, ' piece$&');
  ffmpeg('-f', 'lavfi', '-i', picture, '-t', seconds, ...encoding, piece);
  ffmpeg('-stream_loop', times - 1, '-i', piece, '-c', 'copy', path);
  return { path, piece, times, seconds: seconds * times };
}

const HEVC = [
  '-c:v',
  'libx265',
  '-preset',
  'ultrafast',
  '-x265-params',
  'log-level=error:open-gop=0:scenecut=0',
];

/** One or two minutes of each kind of camera footage, or that many `times` as much. */
export function cameraKinds(folder: string, times = 1) {
  const at = (name: string) => join(folder, name);
  const camera = [...H264, '-b:v', '20M', '-g', 25];
  return {
    '1080p H.264, shots of 6 s': repeated(at('camera.mp4'), handHeld(1920, 1080, 6), 12, 10 * times, camera),
    '1080p H.264, every second new': repeated(
      at('restless.mp4'),
      handHeld(1920, 1080, 1),
      3,
      40 * times,
      camera,
    ),
    '4K 10-bit HEVC, every second new': repeated(at('4k.mp4'), handHeld(3840, 2160, 1), 2, 20 * times, [
      ...[...HEVC, '-pix_fmt', 'yuv420p10le', '-b:v', '50M', '-g', 25],
    ]),
    '1080p ProRes, every second new': repeated(at('prores.mov'), handHeld(1920, 1080, 1), 2, 30 * times, [
      '-c:v',
      'prores',
    ]),
  };
}

/** Talk with short pauses. */
export function interview(folder: string, minutes: number): string {
  const [minute, path] = [join(folder, 'minute.wav'), join(folder, `interview of ${minutes} minutes.wav`)];
  const voices = Object.keys(VOICES) as Voice[];
  recordVoices(
    minute,
    60,
    Array.from({ length: 15 }, (_, n) => [voices[n % voices.length]!, 4 * n]),
  );
  ffmpeg('-stream_loop', minutes - 1, '-i', minute, '-ar', 48_000, path);
  return path;
}
