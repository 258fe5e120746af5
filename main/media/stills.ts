import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import writeFileAtomic from 'write-file-atomic';
import { RushesError } from '../base/errors.ts';
import type { Shoot, VideoStream } from '../base/media-info.ts';
import type { Size } from './picture-filters.ts';
import { startTool } from './run.ts';
import { cameraOf, dateOf, positionAt } from './shoot.ts';
import { needsStandIn, standInPath } from './stand-in.ts';

/** As large as any stage or the player reads a picture. */
const STAND_IN_BOX = 1920;
/** By EXIF orientation, from 1. The even ones below 5 and the odd ones from 5 are mirror images too. */
const ROTATIONS = [0, 0, 180, 180, 90, 90, 270, 270] as const;
const MIRRORED = new Set([2, 4, 5, 7]);

export async function readExif(
  path: string,
): Promise<{ shoot: Shoot; turn?: Pick<VideoStream, 'rotation' | 'mirrored'> }> {
  const { default: reader } = await import('exifreader');
  // A photo with no EXIF, or broken EXIF, is a photo all the same.
  const { exif, gps } = await readFile(path)
    .then((bytes) => reader.load(bytes, { expanded: true, async: true }))
    .catch(() => ({ exif: undefined, gps: undefined }));
  const orientation = Number(exif?.Orientation?.value);
  const rotation = ROTATIONS[orientation - 1];
  return {
    shoot: {
      date: dateOf(exif?.DateTimeOriginal?.description),
      camera: cameraOf(exif?.Make?.description, exif?.Model?.description),
      position: positionAt(Number(gps?.Latitude), Number(gps?.Longitude)),
    },
    turn: rotation === undefined ? undefined : { rotation, mirrored: MIRRORED.has(orientation) || undefined },
  };
}

/** Decodes a HEIC photo into its stand-in, the right way up. Returns the photo's own size. */
export async function writeStandIn(path: string, signal?: AbortSignal): Promise<Size> {
  const { default: decode } = await import('heic-decode');
  const { width, height, data } = await decode({ buffer: await readFile(path) }).catch((error: unknown) => {
    throw new RushesError('unreadable-media', 'It is not a whole HEIC photo.', { cause: error });
  });
  const fit = `scale='min(iw,${STAND_IN_BOX})':'min(ih,${STAND_IN_BOX})':force_original_aspect_ratio=decrease:flags=area`;
  using ffmpeg = startTool(
    'ffmpeg',
    [
      ...['-f', 'rawvideo', '-pix_fmt', 'rgba', '-s', `${width}x${height}`, '-i', 'pipe:0'],
      ...['-vf', fit, '-pix_fmt', 'yuvj420p', '-q:v', 4, '-f', 'mjpeg', 'pipe:1'],
    ],
    { signal },
  );
  ffmpeg.stdin.end(new Uint8Array(data.buffer, data.byteOffset, data.length));
  const [jpeg] = await Promise.all([buffer(ffmpeg.stdout), ffmpeg.finished]);
  const standIn = standInPath(path);
  await mkdir(dirname(standIn), { recursive: true });
  await writeFileAtomic(standIn, jpeg, { fsync: false });
  return { width, height };
}

/** Call before ffmpeg reads a file that was probed on another day: the cache may have been emptied since. */
export async function makeDecodable(path: string, signal?: AbortSignal): Promise<void> {
  if (needsStandIn(path) && !existsSync(standInPath(path))) await writeStandIn(path, signal);
}
