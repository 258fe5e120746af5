import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { extractFile, listPackage } from '@electron/asar';
import type { AfterPackContext } from 'electron-builder';
import { ffmpegNotice } from './ffmpeg-notice.ts';
import { noticesOf } from './notices.ts';

const INTRODUCTION = `Rushes is under the MIT licence, in LICENSE. It comes with the software below.
Electron's and Chromium's notices are in LICENSE.electron.txt and LICENSES.chromium.html.
Models are not included: \`rushes doctor\` and the settings give the licence of each.

`;

/** Writes the third-party notices from what was really packed, before the application is signed. */
export default function afterPack({ appOutDir, packager }: AfterPackContext): void {
  const resources = packager.getResourcesDir(appOutDir);
  const archive = join(resources, 'app.asar');
  const paths = listPackage(archive, { isPack: false }).map((path) => path.slice(1));
  const packed = noticesOf(paths, {
    list: (folder) =>
      paths.filter((path) => dirname(path) === normalize(folder)).map((path) => basename(path)),
    read: (path) => extractFile(archive, path).toString(),
  });
  const programs = globSync('app.asar.unpacked/**/{ffmpeg,ffprobe}{,.exe}', { cwd: resources });
  writeFileSync(
    join(resources, 'THIRD-PARTY-NOTICES.txt'),
    [
      INTRODUCTION,
      ...programs.map((program) => ffmpegNotice(join(resources, program))),
      readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8'),
      packed,
    ].join(''),
  );
}
