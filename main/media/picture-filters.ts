import type { VideoStream } from '../base/media-info.ts';

export interface Size {
  width: number;
  height: number;
}

const TURNS = { 0: [], 90: ['transpose=clock'], 180: ['hflip', 'vflip'], 270: ['transpose=cclock'] };

/** From a signal between 0 and 1, held in `ld(0)`, to candelas a square metre (ITU-R BT.2100). */
const LIGHT = {
  pq: '10000*pow(max(st(1,pow(ld(0),1/78.84375))-0.8359375,0)/(18.8515625-18.6875*ld(1)),1/0.1593017578125)',
  hlg: '1000*pow(if(lte(ld(0),0.5),ld(0)*ld(0)/3,(exp((ld(0)-0.55991073)/0.17883277)+0.28466892)/12),1.2)',
};
/** The light of a white page in HDR (ITU-R BT.2408). */
const REFERENCE_WHITE = 203;
/** Light up to this share of white is kept as it is, and all above is eased into the rest. */
const KNEE = 0.6;
const TO_BT709 =
  'rr=1.6605:rg=-0.5876:rb=-0.0728:gr=-0.1246:gg=1.1329:gb=-0.0083:br=-0.0182:bg=-0.1006:bb=1.1187';

const curve = (expression: string) =>
  `lutrgb=${['r', 'g', 'b'].map((colour) => `${colour}='${expression}'`).join(':')}`;

/** HDR to ordinary video by look-up tables, since many builds of ffmpeg lack the library behind its own filters for this. */
function toneMap(hdr: keyof typeof LIGHT): string[] {
  const eased = `if(lt(ld(2),${KNEE}),ld(2),1-pow(1-${KNEE},2)/(ld(2)+1-2*${KNEE}))`;
  return [
    'format=gbrp16le',
    curve(`st(0,clipval/maxval);st(2,${LIGHT[hdr]}/${REFERENCE_WHITE});maxval*${eased}`),
    `colorchannelmixer=${TO_BT709}`,
    curve('maxval*pow(clipval/maxval,1/2.4)'),
    'setparams=color_primaries=bt709:color_trc=bt709',
  ];
}

/** One field is enough for a picture of half the height or less. */
function deinterlace({ fieldOrder, height }: VideoStream, wantedHeight: number): string[] {
  if (!fieldOrder) return [];
  const isUpper = fieldOrder === 'upper';
  return [2 * wantedHeight <= height ? `field=${isUpper ? 'top' : 'bottom'}` : 'yadif'];
}

/**
 * Filters that turn decoded frames into the picture as a viewer sees it, at `size`. The input must be
 * opened with `-noautorotate`: turning and tone-mapping after scaling cost far less.
 */
export function viewFilters(video: VideoStream, { width, height }: Size): string[] {
  const [storedWidth, storedHeight] = video.rotation % 180 === 0 ? [width, height] : [height, width];
  return [
    ...deinterlace(video, storedHeight),
    `scale=${storedWidth}:${storedHeight}:flags=area${video.hdr ? ':in_color_matrix=bt2020' : ''}`,
    ...(video.hdr ? toneMap(video.hdr) : []),
    ...TURNS[video.rotation],
    ...(video.mirrored ? ['hflip'] : []),
    'setsar=1',
  ];
}
