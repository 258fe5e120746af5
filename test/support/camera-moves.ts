import type { CameraMove } from '../../main/base/shots.ts';

const PAN = '(0.03+0.05*t)';
/** Wobbles at unrelated rates, as of someone who walks. */
const wobble = (phase: number) =>
  `(0.2+0.008*sin(11*t+${phase})+0.006*sin(23.7*t+2*${phase})+0.006*sin(4.3*t))`;

const window = (x: string, y: string) => `crop=0.6*iw:0.6*ih:'${x}*iw':'${y}*ih'`;
const zoom = (factor: string) =>
  `zoompan=z='${factor}':x='(iw-iw/zoom)/2':y='(ih-ih/zoom)/2':d=1:fps=24:s=320x180`;

const FILTERS: Record<CameraMove, string> = {
  still: window('0.2', '0.2'),
  'pan right': window(PAN, '0.2'),
  'pan left': window(`(0.4-${PAN})`, '0.2'),
  'tilt down': window('0.2', PAN),
  'tilt up': window('0.2', `(0.4-${PAN})`),
  'zoom in': zoom('1.1+0.08*on/24'),
  'zoom out': zoom('1.6-0.08*on/24'),
  shaky: window(wobble(1), wobble(2)),
};

/** ffmpeg filters that film one picture for up to six seconds, at 24 frames a second, with a camera that makes `move`. */
export const filmedWith = (move: CameraMove, seconds: number): string =>
  `scale=960:540,format=yuv444p,loop=${seconds * 24 - 1}:1,settb=1/24,setpts=N,${FILTERS[move]},scale=320:180,setsar=1,format=yuv420p`;

/** ffmpeg filters that make one picture of blotches, which differs with `seed`. */
export const landscape = (seed: number): string =>
  `color=gray:s=96x54,trim=end_frame=1,noise=alls=100:allf=u:all_seed=${seed + 1}`;
