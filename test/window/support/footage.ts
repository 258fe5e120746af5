import { writeFileSync } from 'node:fs';
import { ffmpeg } from '../../support/ffmpeg.ts';

const SHOT_SECONDS = 4;

const circle = (colour: string) =>
  `color=${colour}:s=320x180:r=25,format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255*lt(hypot(X-160,Y-90),60)'[shape];color=white:s=320x180:r=25[paper];[paper][shape]overlay`;

const SHOTS = {
  'red circle': circle('red'),
  'green circle': circle('green'),
  'blue square': 'color=yellow:s=320x180:r=25,drawbox=110:40:100:100:blue:fill',
  'colour bars': 'smptebars=s=320x180:r=25',
};

/** A film of four-second shots at 25 frames a second, whose timecode starts at 10:00:00:00. With `lines`, it has sound and subtitles, one to a shot. */
export function shapesFilm(path: string, shots: (keyof typeof SHOTS)[], lines: string[] = []): void {
  const stills = shots.map(
    (shot, n) => `${SHOTS[shot]},trim=end_frame=1,loop=${25 * SHOT_SECONDS - 1}:1,setpts=N/25/TB[shot${n}]`,
  );
  const graph = `${stills.join(';')};${shots.map((_, n) => `[shot${n}]`).join('')}concat=n=${shots.length}`;
  const sound =
    lines.length > 0 ? ['-f', 'lavfi', '-i', `sine=330:r=48000:d=${shots.length * SHOT_SECONDS}`] : [];
  ffmpeg(
    ...sound,
    '-filter_complex',
    graph,
    '-r',
    25,
    '-pix_fmt',
    'yuv420p',
    '-g',
    25,
    '-timecode',
    '10:00:00:00',
    path,
  );
  if (lines.length === 0) return;
  const time = (seconds: number) => `00:00:${String(seconds).padStart(2, '0')},000`;
  const cues = lines.map(
    (text, n) => `${n + 1}\n${time(n * SHOT_SECONDS + 1)} --> ${time(n * SHOT_SECONDS + 3)}\n${text}\n`,
  );
  writeFileSync(path.replace(/\.\w+$/, '.srt'), cues.join('\n'));
}
