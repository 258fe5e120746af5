import { ffmpeg } from './ffmpeg.ts';
import { type Lettering, letteringFilter } from './lettering.ts';

const MENUS = 'File Edit Image Layer Select Filter View Window Help'.split(' ');
const WORDS = `harbour morning colour grade timeline marker export camera second window river quiet editor
  sequence bridge lantern garden market silver thunder paper orange valley signal winter stone`.split(/\s+/);
const ROWS = 30;
const ROW_PITCH = 30;
export const PAGE_SECONDS = 15;

/** The same eight words for the same row of the same page, and others for any other. */
export const sentenceOn = (page: number, row: number): string =>
  Array.from({ length: 8 }, (_, n) => {
    const noise = Math.abs(Math.sin((page * 101 + row) * 13 + n * 7.3)) * 1e4;
    return WORDS[Math.floor(noise) % WORDS.length];
  }).join(' ');

/** A 1080p desktop with small text: menus, a side panel, and a page that is scrolled and then turned. */
export function makeScreenRecording(path: string, pages: number): void {
  const end = pages * PAGE_SECONDS;
  const lines: Lettering[] = [
    ...MENUS.map((text, n): Lettering => ({ text, start: 0, end, at: [16 + 80 * n, 8], size: 15, grey: 30 })),
    ...WORDS.map((text, n): Lettering => ({
      text,
      start: 0,
      end,
      at: [1700, 80 + 26 * n],
      size: 14,
      grey: 110,
    })),
  ];
  for (let page = 0; page < pages; page++) {
    for (let row = 0; row < ROWS; row++) {
      const [start, y] = [page * PAGE_SECONDS, 160 + ROW_PITCH * row];
      const line = { text: sentenceOn(page, row), size: 18, grey: 20 };
      lines.push(
        { ...line, start, end: start + 8, at: [200, y] },
        { ...line, start: start + 8, end: start + 10, at: [200, y], to: [200, y - 100] },
        { ...line, start: start + 10, end: start + PAGE_SECONDS, at: [200, y - 100] },
      );
    }
  }
  const filter = letteringFilter(`${path}.ass`, [1920, 1080], lines);
  const desktop = ['-f', 'lavfi', '-i', `color=0xf0f0f0:s=1920x1080:r=5:d=${end}`];
  ffmpeg(...desktop, '-vf', filter, '-c:v', 'libx264', '-preset', 'ultrafast', '-g', 50, path);
}
