import { resolve } from 'node:path';
import type { Shoot, VideoStream } from '../../main/base/media-info.ts';
import type { Asset } from '../../main/library/assets.ts';
import type { Library } from '../../main/library/library.ts';

export interface Description extends Shoot {
  path: string | string[];
  seconds?: number;
  /** Null for a file of sound only. */
  video?: Partial<VideoStream> | null;
}

const HD = {
  index: 0,
  codec: 'h264',
  pixelFormat: 'yuv420p',
  width: 1920,
  height: 1080,
  pixelAspect: { num: 1, den: 1 },
  rotation: 0,
  rate: { num: 25, den: 1 },
  still: false,
} as VideoStream;

/** Assets with no files behind them, numbered from 1, for code that reads only what the library says. */
export const describedAssets = (descriptions: Description[]): Asset[] =>
  descriptions.map(({ path, seconds = 10, video, ...shoot }, n) => ({
    id: n + 1,
    paths: [path].flat().map((each) => resolve(each)),
    media: {
      container: 'mov',
      duration: seconds,
      origin: 0,
      video: video === null ? undefined : { ...HD, ...video },
      audio: [],
      shoot,
    },
  }));

/** Puts them in a library that has no others, so that they keep their numbers. */
export function withAssets(library: Library, assets: Asset[]): Library {
  library.atomically(() => {
    for (const { id, media, paths } of assets) {
      const assetId = library.assets.create(`described ${id}`, media);
      for (const path of paths)
        library.assets.recordFile({ path, size: 1, modified: 0, assetId, failure: null });
    }
  });
  return library;
}

/** As much of a library as filters read. */
export function storesOf(assets: Asset[]) {
  const listings = new Map(assets.map((asset) => [asset.id, asset]));
  return { assets: { all: () => assets }, overview: { listings: () => listings } };
}
