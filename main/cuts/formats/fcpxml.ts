import type { VideoStream } from '../../base/media-info.ts';
import { exactSecondsAt } from '../../time/frames.ts';
import { nominalRate, ntsc, SEQUENCE_RATES } from '../../time/rates.ts';
import { addRatios, type Rational, ratio, sameRatio, toNumber } from '../../time/rational.ts';
import type { Counting } from '../../time/timecode.ts';
import type { ExportOptions } from '../targets.ts';
import { channelCountOf, type Edit, type Reel, type Timeline } from '../timeline.ts';
import { fileUrl } from './file-url.ts';
import { escaped, xmlDocument } from './xml.ts';

const seconds = ({ num, den }: Rational) => (den === 1 ? `${num}s` : `${num}/${den}s`);
const time = (frames: number, rate: Rational) => seconds(exactSecondsAt(frames, rate));
const counting = ({ dropFrame }: Counting) => `tcFormat="${dropFrame ? 'DF' : 'NDF'}"`;

/** A frame's time within its asset, which begins at the start timecode: on a sample, for a broadcast WAV. */
function sourceTime({ start, rate }: Reel, frame: number): string {
  const begins = start.samples
    ? ratio(start.samples.count, start.samples.perSecond)
    : exactSecondsAt(start.frames, start.dropFrame ? ntsc(nominalRate(rate)) : rate);
  return seconds(addRatios(begins, exactSecondsAt(frame, rate)));
}

/** A rotated picture is declared as it is seen: the editor turns it by the file's own flag. */
function pictureFormat(video: VideoStream): string {
  const { num, den } = video.pixelAspect;
  const upright = video.rotation % 180 === 0;
  const [width, height, across, down] = upright
    ? [video.width, video.height, num, den]
    : [video.height, video.width, den, num];
  const size = `width="${width}" height="${height}"${num === den ? '' : ` paspH="${across}" paspV="${down}"`}`;
  return video.still
    ? `name="FFVideoFormatRateUndefined" ${size}`
    : `frameDuration="${time(1, video.rate)}"${video.fieldOrder ? ` fieldOrder="${video.fieldOrder} first"` : ''} ${size}`;
}

function assetXml(reel: Reel, formatId: string | undefined): string {
  const { video, audio } = reel.media;
  const picture = video ? ` hasVideo="1" format="${formatId}" videoSources="1"` : '';
  const sound = audio[0]
    ? ` hasAudio="1" audioSources="${audio.length}" audioChannels="${channelCountOf(reel)}" audioRate="${audio[0].sampleRate}"`
    : '';
  const duration = time(video?.still ? 0 : reel.frameCount, reel.rate);
  return `    <asset id="a${reel.number}" name="${escaped(reel.name)}" start="${sourceTime(reel, 0)}" duration="${duration}"${picture}${sound}>
      <media-rep kind="original-media" src="${fileUrl(reel.path, 'standard')}"/>
    </asset>\n`;
}

/** Without this, Final Cut plays footage of a nearby rate frame for frame, and so at the wrong speed. */
function conformXml(rate: Rational): string {
  const listed = SEQUENCE_RATES.some((each) => sameRatio(each, rate));
  return `<conform-rate scaleEnabled="0"${listed ? ` srcFrameRate="${Number(toNumber(rate).toFixed(2))}"` : ''}/>`;
}

const markerXml = ({ reel, in: first }: Edit, text: string) =>
  `<marker start="${sourceTime(reel, first)}" duration="${time(1, reel.rate)}" value="${escaped(text)}"/>`;

/** Each file whole, for the browser, with a keyword range and a marker wherever a clip comes from. */
function markedSourcesXml({ name, edits }: Timeline, attributesOf: (reel: Reel) => string): string {
  const marked = Map.groupBy(edits, (edit) => edit.reel).entries();
  const clips = marked
    .filter(([reel]) => !reel.media.video?.still)
    .map(([reel, own]) => {
      const marks = own.map(
        (edit) =>
          `        <keyword start="${sourceTime(reel, edit.in)}" duration="${time(edit.out - edit.in, reel.rate)}" ` +
          // A comma would make two keywords.
          `value="${escaped(name.replaceAll(',', ' '))}"/>${markerXml(edit, edit.note || name)}\n`,
      );
      const whole = `start="${sourceTime(reel, 0)}" duration="${time(reel.frameCount, reel.rate)}"`;
      return `      <asset-clip ${attributesOf(reel)} ${whole}>\n${marks.join('')}      </asset-clip>\n`;
    });
  return clips.toArray().join('');
}

/** FCPXML 1.10, which Final Cut 10.6 and Resolve 18 read. */
export function writeFcpxml(timeline: Timeline, options: ExportOptions): string {
  const { name, sequence, reels, edits } = timeline;
  const marking = options.format === 'markers';

  const formats = new Map<string, string>();
  const idOfFormat = (attributes: string) => {
    if (!formats.has(attributes)) formats.set(attributes, `f${formats.size + 1}`);
    return formats.get(attributes)!;
  };
  const sequenceFormat = idOfFormat(
    `frameDuration="${time(1, sequence.rate)}" width="${sequence.width}" height="${sequence.height}"`,
  );
  const formatIds = new Map(
    reels.map((reel) => [reel, reel.media.video && idOfFormat(pictureFormat(reel.media.video))]),
  );

  function attributesOf(reel: Reel): string {
    const reference = `ref="a${reel.number}" name="${escaped(reel.name)}"`;
    if (reel.media.video?.still) return reference;
    return `${reference}${reel.media.video ? ` format="${formatIds.get(reel)}"` : ''} ${counting(reel.start)}`;
  }

  const spine = edits.map((edit) => {
    const { reel, note } = edit;
    const element = reel.media.video?.still ? 'video' : 'asset-clip';
    const place = `offset="${time(timeline.start + edit.position, sequence.rate)}" start="${sourceTime(reel, edit.in)}" duration="${time(edit.length, sequence.rate)}"`;
    const children =
      (note ? `<note>${escaped(note)}</note>` : '') +
      (sameRatio(reel.rate, sequence.rate) ? '' : conformXml(reel.rate)) +
      (note || marking ? markerXml(edit, note || name) : '');
    return `            <${element} ${attributesOf(reel)} ${place}>${children}</${element}>\n`;
  });

  const resources = [
    ...formats.entries().map(([attributes, id]) => `    <format id="${id}" ${attributes}/>\n`),
    ...reels.map((reel) => assetXml(reel, formatIds.get(reel))),
  ];
  return xmlDocument(
    'fcpxml',
    `<fcpxml version="1.10">
  <resources>
${resources.join('')}  </resources>
  <library>
    <event name="${escaped(name)}">
${marking ? markedSourcesXml(timeline, attributesOf) : ''}      <project name="${escaped(name)}">
        <sequence format="${sequenceFormat}" duration="${time(timeline.length, sequence.rate)}" tcStart="${time(timeline.start, sequence.rate)}" ${counting(sequence)} audioLayout="stereo" audioRate="48k">
          <spine>
${spine.join('')}          </spine>
        </sequence>
      </project>
    </event>
  </library>
</fcpxml>`,
  );
}
