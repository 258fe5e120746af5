import { displaySize, type VideoStream } from '../../base/media-info.ts';
import { rescale } from '../../time/rational.ts';
import type { Sequence } from '../sequence.ts';
import type { ExportOptions } from '../targets.ts';
import { type Edit, onSequenceGrid, type Reel, type Timeline } from '../timeline.ts';
import { fileXml, rateXml, soundFormatXml, timecodeXml } from './xmeml-file.ts';
import { channelTracks, type SoundTrack, streamTracks } from './xmeml-tracks.ts';
import { escaped, xmlDocument } from './xml.ts';

/** The sequence's tracks are numbered from 1 for sound, which leaves 0 for the picture. */
const PICTURE = 0;

const parameterXml = (name: string, lowest: number, highest: number, value: number) =>
  `<parameter><parameterid>${name.toLowerCase()}</parameterid><name>${name}</name>` +
  `<valuemin>${lowest}</valuemin><valuemax>${highest}</valuemax><value>${value}</value></parameter>`;

/** Premiere shows an imported clip at its own size, so one of another size is scaled to fit. */
function motionXml(video: VideoStream, sequence: Sequence, turnRotated = false): string {
  const { width, height } = displaySize(video);
  const scale = Number((100 * Math.min(sequence.width / width, sequence.height / height)).toFixed(3));
  const rotation = turnRotated ? video.rotation : 0;
  if (scale === 100 && rotation === 0) return '';
  return (
    '<filter><effect><name>Basic Motion</name><effectid>basic</effectid><effectcategory>motion</effectcategory>' +
    `<effecttype>motion</effecttype><mediatype>video</mediatype>${parameterXml('Scale', 0, 10_000, scale)}` +
    `${parameterXml('Rotation', -8640, 8640, rotation)}</effect></filter>`
  );
}

const markerXml = (text: string, start: number, end: number) =>
  `<marker><comment></comment><name>${escaped(text)}</name><in>${start}</in><out>${end}</out></marker>`;

function trackXml(items: string[], track?: SoundTrack): string {
  const body = `\n${items.join('')}<enabled>TRUE</enabled><locked>FALSE</locked>`;
  if (!track || track.kind === 'stream') return `<track>${body}</track>\n`;
  return track.kind === 'mono'
    ? `<track currentExplodedTrackIndex="0" totalExplodedTrackCount="1" premiereTrackType="Mono">${body}</track>\n`
    : `<track currentExplodedTrackIndex="${track.side}" totalExplodedTrackCount="2" premiereTrackType="Stereo">` +
        `${body}<outputchannelindex>${track.side + 1}</outputchannelindex></track>\n`;
}

/** The clip items of the picture track, then of each sound track. */
function itemsByTrack({ sequence, reels, edits }: Timeline, options: ExportOptions) {
  const forResolve = options.editor === 'resolve';
  const { tracks, routesOf } = forResolve ? streamTracks(reels) : channelTracks(reels);
  const items = Array.from({ length: tracks.length + 1 }, (): string[] => []);
  const kindOf = (track: number) => tracks[track - 1]?.kind;
  const rate = rateXml(sequence.rate);

  const describe = (reel: Reel) => ({
    routes: [...(reel.media.video ? [{ track: PICTURE, sourceTrack: 0 }] : []), ...routesOf(reel)],
    head:
      `<masterclipid>masterclip-${reel.number}</masterclipid><name>${escaped(reel.name)}</name><enabled>TRUE</enabled>` +
      `<duration>${rescale(reel.frameCount, reel.rate, sequence.rate, 'up')}</duration>${rate}`,
    motion: reel.media.video && !forResolve ? motionXml(reel.media.video, sequence, options.turnRotated) : '',
  });
  const descriptions = new Map(reels.map((reel) => [reel, describe(reel)]));

  // A file is described where a reader first meets it, which is on its lowest track.
  const undescribed = new Set(reels);
  const idOf = (edit: Edit, track: number) => `clipitem-${edit.number}-${track}`;
  const linkXml = (edit: Edit, track: number) =>
    `<link><linkclipref>${idOf(edit, track)}</linkclipref><mediatype>${track === PICTURE ? 'video' : 'audio'}</mediatype>` +
    `<trackindex>${track || 1}</trackindex><clipindex>${items[track]!.length + 1}</clipindex>` +
    `${kindOf(track) === 'stereo' ? '<groupindex>1</groupindex>' : ''}</link>`;

  for (const edit of edits) {
    const { reel, position, length } = edit;
    const { routes, head, motion } = descriptions.get(reel)!;
    const lowest = Math.min(...routes.map((route) => route.track));
    // With mixed rates, everything but the file counts the sequence's frames.
    const frames = onSequenceGrid(edit, reel, sequence.rate);
    const times = `<start>${position}</start><end>${position + length}</end><in>${frames.in}</in><out>${frames.out}</out>`;
    const links = routes.length > 1 ? routes.map(({ track }) => linkXml(edit, track)).join('') : '';
    for (const { track, sourceTrack } of routes) {
      const kind = kindOf(track);
      const file =
        track === lowest && undescribed.delete(reel)
          ? fileXml(reel, sequence.rate, forResolve ? 'resolve' : 'premiere')
          : `<file id="file-${reel.number}"/>`;
      const own = kind
        ? `<sourcetrack><mediatype>audio</mediatype><trackindex>${sourceTrack}</trackindex></sourcetrack>`
        : motion;
      const marker = track === lowest && edit.note ? markerXml(edit.note, frames.in, -1) : '';
      const type = kind && kind !== 'stream' ? ` premiereChannelType="${kind}"` : '';
      items[track]!.push(
        `<clipitem id="${idOf(edit, track)}"${type}>${head}${times}${file}${own}${links}${marker}</clipitem>\n`,
      );
    }
  }
  return { items, tracks };
}

/** Final Cut Pro 7 XML, as Premiere writes it or, for Resolve, as Resolve does. */
export function writeXmeml(timeline: Timeline, options: ExportOptions): string {
  const { name, sequence, edits } = timeline;
  const { items, tracks } = itemsByTrack(timeline, options);
  const rate = rateXml(sequence.rate);
  const markers =
    options.format === 'markers'
      ? edits.map((edit) => `${markerXml(edit.note || name, edit.position, edit.position + edit.length)}\n`)
      : [];
  return xmlDocument(
    'xmeml',
    `<xmeml version="4">
<sequence id="sequence-1"${options.editor === 'resolve' ? '' : ' explodedTracks="true"'}>
<name>${escaped(name)}</name><duration>${timeline.length}</duration>${rate}
${timecodeXml(timeline.start, sequence)}
<media>
<video>
<format><samplecharacteristics>${rate}<width>${sequence.width}</width><height>${sequence.height}</height><anamorphic>FALSE</anamorphic><pixelaspectratio>square</pixelaspectratio><fielddominance>none</fielddominance></samplecharacteristics></format>
${trackXml(items[PICTURE]!)}</video>
<audio>
<numOutputChannels>2</numOutputChannels><format>${soundFormatXml(48_000)}</format>
${tracks.map((track, index) => trackXml(items[index + 1]!, track)).join('')}</audio>
</media>
${markers.join('')}</sequence>
</xmeml>`,
  );
}
