import { basename, dirname, join, parse } from 'node:path';
import type { FileStamp } from '../library/assets.ts';
import type { Notice } from '../library/notices.ts';
import { kindOf } from './file-kinds.ts';

const PROXY_FOLDER = /^(prox(y|ies)( media)?|sub)$/i;
/** Premiere's and Blackmagic's suffix, and Sony's. */
const PROXY_SUFFIX = /[_ .-]proxy$|(?<=\d)s0\d$/;
/** Where cameras and Final Cut keep the originals, beside the folder of proxies. */
const ORIGINALS_FOLDERS = ['', 'clip', 'video', 'original media', 'originals', 'original'];
/** A Live Photo's film runs three seconds. */
const LARGEST_LIVE_FILM = 20e6;

const keyOf = (folder: string, stem: string) => join(folder, stem).toLowerCase();

function originalKeys(path: string): string[] {
  const { dir, name } = parse(path.toLowerCase());
  if (kindOf(path) === 'preview') {
    // GoPro's GL010042.LRV goes with GX010042.MP4, and Insta360's LRV_… with VID_….
    const names = [
      name,
      ...['gx', 'gh', 'gs'].map((prefix) => name.replace(/^gl/, prefix)),
      name.replace(/^lrv/, 'vid'),
    ];
    return names.map((stem) => keyOf(dir, stem));
  }
  const stem = name.replace(PROXY_SUFFIX, '');
  if (PROXY_FOLDER.test(basename(dir)))
    return ORIGINALS_FOLDERS.map((folder) => keyOf(join(dirname(dir), folder), stem));
  return /[_ .-]proxy$/.test(name) ? [keyOf(dir, stem)] : [];
}

/**
 * The files that by their names only repeat another: proxies, previews and Live Photos' films. A proxy
 * whose original is missing or unsupported is footage in its own right. `isLiveFilm` looks inside a candidate.
 */
export async function findTwins(
  files: FileStamp[],
  isLiveFilm: (file: FileStamp) => Promise<boolean>,
): Promise<Notice[]> {
  const byKey = (kind: string) =>
    new Map(
      files
        .filter(({ path }) => kindOf(path) === kind)
        .map((file) => [file.path.slice(0, file.path.lastIndexOf('.')).toLowerCase(), file]),
    );
  const [videos, stills] = [byKey('video'), byKey('still')];
  const twins: Notice[] = [];
  for (const file of files) {
    const { path, size } = file;
    const kind = kindOf(path);
    if (kind !== 'video' && kind !== 'preview') continue;
    const original = originalKeys(path)
      .map((key) => videos.get(key))
      .find(Boolean);
    const photo =
      /\.mov$/i.test(path) && size < LARGEST_LIVE_FILM && stills.get(path.slice(0, -4).toLowerCase());
    if (kind === 'preview' || original)
      twins.push({ path, kind: 'folded', reason: 'A proxy', original: original?.path });
    else if (photo && (await isLiveFilm(file)))
      twins.push({ path, kind: 'folded', reason: "A Live Photo's film", original: photo.path });
  }
  return twins;
}
