import { extname } from 'node:path';

const EXTENSIONS = {
  video:
    'mov mp4 m4v mxf mts m2ts m2t ts mkv webm avi mpg mpeg m2v vob mod tod dv wmv asf flv 3gp 3g2 ogv qt insv',
  audio: 'wav bwf rf64 w64 mp3 flac m4a m4b aac aif aiff aifc caf ogg oga opus wma ac3 amr mka',
  still: 'jpg jpeg png heic heif hif avif tif tiff webp bmp gif',
  subtitles: 'srt vtt ass ssa',
  /** The low-resolution twins that GoPro, Insta360 and DJI cameras write. */
  preview: 'lrv lrf',
};

export type FileKind = keyof typeof EXTENSIONS | 'unsupported';

/** Formats that only their makers' own libraries decode. */
const UNSUPPORTED: Record<string, string> = {
  braw: 'Blackmagic RAW',
  r3d: 'REDCODE RAW',
  ari: 'ARRIRAW',
  arx: 'ARRIRAW',
  crm: 'Canon Cinema RAW Light',
  nev: 'Nikon N-RAW',
  zraw: 'Z CAM ZRAW',
  mcraw: 'MotionCam RAW',
  dng: 'DNG camera RAW',
  cr2: 'Canon RAW',
  cr3: 'Canon RAW',
  nef: 'Nikon RAW',
  arw: 'Sony RAW',
  raf: 'Fujifilm RAW',
  rw2: 'Panasonic RAW',
  orf: 'Olympus RAW',
};

const KINDS = new Map(
  Object.entries({ ...EXTENSIONS, unsupported: Object.keys(UNSUPPORTED).join(' ') }).flatMap(([kind, list]) =>
    list.split(' ').map((extension) => [extension, kind as FileKind]),
  ),
);

const extensionOf = (name: string) => extname(name).slice(1).toLowerCase();

export const kindOf = (name: string): FileKind | undefined => KINDS.get(extensionOf(name));

export const unsupportedFormatOf = (name: string): string | undefined => UNSUPPORTED[extensionOf(name)];

/** What operating systems, storage servers, cameras and editors keep for themselves. */
const CLUTTER =
  /^(\..*|\$recycle\.bin|system volume information|lost\+found|@eadir|#recycle|__macosx|node_modules|thmbnl|thumbnails|thm|adobe premiere pro (video|audio) previews|render files|cacheclip)$/i;
/** The same, under names that elsewhere may be a user's own. */
const CARD_CLUTTER = /[\\/](CONTENTS[\\/]ICON|MISC[\\/]THM|AVCHDTN)$/;

export const isClutter = (name: string): boolean => CLUTTER.test(name);
export const isClutterFolder = (path: string): boolean => CARD_CLUTTER.test(path);
