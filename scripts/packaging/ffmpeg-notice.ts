import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { notice } from './notices.ts';

/** The notice for a build of ffmpeg or ffprobe, from what it says of itself. Throws if it may not be passed on. */
export function ffmpegNotice(program: string): string {
  const ask = (option: string) =>
    execFileSync(program, ['-hide_banner', option], { encoding: 'utf8' }).trim();
  const version = ask('-version');
  if (version.includes('--enable-nonfree')) {
    throw new Error(
      `This ${basename(program)} was built with --enable-nonfree, so it may not be distributed. Put another build in its place under node_modules, or leave it out in electron-builder.yml.`,
    );
  }
  const readme = `${program}.README`;
  return notice(
    `${basename(program)}, a separate program that Rushes runs`,
    version,
    ask('-L'),
    'Its source is at https://ffmpeg.org/releases, and this build is from https://github.com/eugeneware/ffmpeg-static',
    existsSync(readme) ? readFileSync(readme, 'utf8') : undefined,
  );
}
