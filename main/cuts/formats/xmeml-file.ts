import type { VideoStream } from '../../base/media-info.ts';
import { isNtsc, nominalRate } from '../../time/rates.ts';
import { type Rational, rescale, toNumber } from '../../time/rational.ts';
import { type Counting, formatTimecode, startAtRate } from '../../time/timecode.ts';
import type { Reel } from '../timeline.ts';
import { fileUrl, type UrlStyle } from './file-url.ts';
import { escaped } from './xml.ts';

const flag = (value: boolean) => (value ? 'TRUE' : 'FALSE');

/** A rate such as 12.5 has no spelling. */
export const canWriteRate = (rate: Rational): boolean => isNtsc(rate) || rate.num % rate.den === 0;

export const rateXml = (rate: Rational): string =>
  `<rate><timebase>${nominalRate(rate)}</timebase><ntsc>${flag(isNtsc(rate))}</ntsc></rate>`;

export function timecodeXml(frames: number, counting: Counting): string {
  const label = formatTimecode(frames, counting);
  return (
    `<timecode>${rateXml(counting.rate)}<string>${counting.dropFrame ? label.replaceAll(':', ';') : label}</string>` +
    `<frame>${frames}</frame><displayformat>${counting.dropFrame ? 'DF' : 'NDF'}</displayformat></timecode>`
  );
}

/** The format names pixel shapes, and has a name for only these. */
const PIXEL_SHAPES = [
  { name: 'square', aspect: 1, anamorphic: false },
  { name: 'NTSC-601', aspect: 0.9, anamorphic: false },
  { name: 'NTSC-601', aspect: 1.2, anamorphic: true },
  { name: 'PAL-601', aspect: 1.08, anamorphic: false },
  { name: 'PAL-601', aspect: 1.44, anamorphic: true },
  { name: 'HD-(960x720)', aspect: 4 / 3, anamorphic: false, height: 720 },
  { name: 'HD-(1440x1080)', aspect: 4 / 3, anamorphic: false },
  { name: 'HD-(1280x1080)', aspect: 1.5, anamorphic: false },
];

export const pixelShapeOf = ({ pixelAspect, height }: VideoStream) =>
  PIXEL_SHAPES.find(
    (shape) =>
      Math.abs(toNumber(pixelAspect) / shape.aspect - 1) < 0.015 && (shape.height ?? height) === height,
  );

function pictureXml(video: VideoStream, rate: Rational): string {
  const { name, anamorphic } = pixelShapeOf(video) ?? PIXEL_SHAPES[0]!;
  return (
    `<video><samplecharacteristics>${rateXml(rate)}<width>${video.width}</width><height>${video.height}</height>` +
    `<anamorphic>${flag(anamorphic)}</anamorphic><pixelaspectratio>${name}</pixelaspectratio>` +
    `<fielddominance>${video.fieldOrder ?? 'none'}</fielddominance></samplecharacteristics></video>`
  );
}

export const soundFormatXml = (sampleRate: number): string =>
  `<samplecharacteristics><depth>16</depth><samplerate>${sampleRate}</samplerate></samplecharacteristics>`;

/** The one full description of a file. Later clips refer to it by its id. */
export function fileXml(reel: Reel, sequenceRate: Rational, urlStyle: UrlStyle): string {
  const { video, audio, timecode } = reel.media;
  const rate = canWriteRate(reel.rate) ? reel.rate : sequenceRate;
  const start = startAtRate(reel.start, video && timecode ? timecode.rate : rate);
  const sound = audio.map(
    (stream) =>
      `<audio>${soundFormatXml(stream.sampleRate)}<channelcount>${stream.channels}</channelcount></audio>`,
  );
  return (
    `<file id="file-${reel.number}"><name>${escaped(reel.name)}</name><pathurl>${fileUrl(reel.path, urlStyle)}</pathurl>` +
    `${rateXml(rate)}<duration>${rescale(reel.frameCount, reel.rate, rate, 'up')}</duration>${timecodeXml(start.frames, start)}` +
    `<media>${video ? pictureXml(video, rate) : ''}${sound.join('')}</media></file>`
  );
}
