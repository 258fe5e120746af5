import { extname } from 'node:path';

export type FileKind = 'video' | 'audio' | 'still' | 'subtitles';

const EXTENSIONS: Record<FileKind, string> = {
  video:
    'mov mp4 m4v mxf mts m2ts m2t ts mkv webm avi mpg mpeg m2v vob mod tod dv wmv asf flv 3gp 3g2 ogv qt insv',
  audio: 'wav bwf rf64 w64 mp3 flac m4a m4b aac aif aiff aifc caf ogg oga opus wma ac3 amr mka',
  still: 'jpg jpeg png heic heif hif avif tif tiff webp bmp gif',
  subtitles: 'srt vtt ass ssa',
};

const KINDS = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, list]) =>
    list.split(' ').map((extension) => [`.${extension}`, kind as FileKind]),
  ),
);

export const kindOf = (name: string): FileKind | undefined => KINDS.get(extname(name).toLowerCase());
