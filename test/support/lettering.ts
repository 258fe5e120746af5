import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const FONTS = dirname(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'));

export interface Lettering {
  text: string;
  start: number;
  end: number;
  /** The top left corner, and where it has moved to by the end. */
  at: [x: number, y: number];
  to?: [x: number, y: number];
  /** The line's height in pixels. */
  size: number;
  font?: 'Sans' | 'Serif' | 'Sans Mono';
  /** White unless given, from 0 to 255. */
  grey?: number;
  outlined?: boolean;
  /** Degrees anticlockwise. */
  tilt?: number;
}

const clock = (seconds: number) =>
  `0:${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`;
const asOption = (path: string) => `'${path.replaceAll('\\', '/').replaceAll(':', '\\:')}'`;

function eventOf({
  text,
  start,
  end,
  at,
  to = at,
  size,
  font = 'Sans',
  grey = 255,
  outlined,
  tilt = 0,
}: Lettering) {
  const colour = grey.toString(16).padStart(2, '0').repeat(3);
  const look = `\\fnDejaVu ${font}\\fs${size}\\c&H${colour}&\\bord${outlined ? size / 20 : 0}\\frz${tilt}`;
  return `Dialogue: ${clock(start)},${clock(end)},Plain,{\\an7\\move(${[...at, ...to].join()})${look}}${text}`;
}

/** An ffmpeg filter that draws text in fonts that every computer has. It keeps its script at `path`. */
export function letteringFilter(path: string, [width, height]: [number, number], lines: Lettering[]): string {
  const script = [
    '[Script Info]',
    'ScriptType: v4.00+',
    `PlayResX: ${width}`,
    `PlayResY: ${height}`,
    'WrapStyle: 2',
    '[V4+ Styles]',
    'Format: Name, Fontname, Fontsize, BorderStyle, ScaleX, ScaleY',
    'Style: Plain,DejaVu Sans,20,1,100,100',
    '[Events]',
    'Format: Start, End, Style, Text',
    ...lines.map(eventOf),
  ];
  writeFileSync(path, script.join('\n'));
  return `ass=${asOption(path)}:fontsdir=${asOption(FONTS)}`;
}
