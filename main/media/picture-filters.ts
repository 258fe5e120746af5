import type { VideoStream } from '../base/media-info.ts';

export interface Size {
  width: number;
  height: number;
}

const TURNS = { 0: [], 90: ['transpose=clock'], 180: ['hflip', 'vflip'], 270: ['transpose=cclock'] };

/**
 * Filters that turn decoded frames into the picture as a viewer sees it, at `size`. The input must be
 * opened with `-noautorotate`: turning after scaling costs far less.
 */
export function viewFilters(video: VideoStream, { width, height }: Size): string[] {
  const [storedWidth, storedHeight] = video.rotation % 180 === 0 ? [width, height] : [height, width];
  return [`scale=${storedWidth}:${storedHeight}:flags=area`, ...TURNS[video.rotation], 'setsar=1'];
}
