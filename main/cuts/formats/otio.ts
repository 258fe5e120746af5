import type { AudioStream } from '../../base/media-info.ts';
import { type Rational, toNumber } from '../../time/rational.ts';
import type { ExportOptions } from '../targets.ts';
import type { Edit, Reel, Timeline } from '../timeline.ts';
import { fileUrl } from './file-url.ts';

const time = (value: number, rate: Rational) => ({
  OTIO_SCHEMA: 'RationalTime.1',
  rate: toNumber(rate),
  value,
});

const range = (start: number, count: number, rate: Rational) => ({
  OTIO_SCHEMA: 'TimeRange.1',
  duration: time(count, rate),
  start_time: time(start, rate),
});

const item = (schema: string, name: string, own: object) => ({
  OTIO_SCHEMA: schema,
  metadata: {},
  name: name.toWellFormed(),
  source_range: null,
  effects: [],
  markers: [],
  enabled: true,
  ...own,
});

function referenceTo(reel: Reel, { editor }: ExportOptions) {
  return {
    OTIO_SCHEMA: 'ExternalReference.1',
    metadata: {},
    name: reel.name,
    available_range: range(reel.start.frames, reel.media.video?.still ? 1 : reel.frameCount, reel.rate),
    available_image_bounds: null,
    // Resolve takes a path as it stands, and would look for the percent signs of a URL.
    target_url: editor === 'resolve' ? reel.path : fileUrl(reel.path, 'standard'),
  };
}

/** The format has no links or channels of its own, so each editor reads them from its own metadata. */
function editorMetadata(edit: Edit, { editor }: ExportOptions, stream?: AudioStream) {
  if (editor === 'premiere') return { PremierePro_OTIO: { LinkID: String(edit.number) } };
  if (editor !== 'resolve') return {};
  const channels =
    stream &&
    Array.from({ length: stream.channels }, (_, channel) => ({
      'Source Channel ID': channel,
      'Source Track ID': edit.reel.media.audio.indexOf(stream),
    }));
  return { Resolve_OTIO: { 'Link Group ID': edit.number, Channels: channels } };
}

/** OpenTimelineIO. Every clip and gap counts its own file's frames, so the tracks stay in step at any mix of rates. */
export function writeOtio({ name, sequence, start, reels, edits }: Timeline, options: ExportOptions): string {
  const references = new Map(reels.map((reel) => [reel, { DEFAULT_MEDIA: referenceTo(reel, options) }]));

  function clip(edit: Edit, stream?: AudioStream) {
    const { reel, note } = edit;
    const first = reel.start.frames + edit.in;
    const leads = stream === (reel.media.video ? undefined : reel.media.audio[0]);
    const marker = {
      OTIO_SCHEMA: 'Marker.2',
      metadata: {},
      name: note.toWellFormed(),
      color: 'BLUE',
      marked_range: range(first, 1, reel.rate),
    };
    return item('Clip.2', reel.name, {
      metadata: editorMetadata(edit, options, stream),
      source_range: range(first, edit.out - edit.in, reel.rate),
      markers: note && leads ? [marker] : [],
      media_references: references.get(reel),
      active_media_reference_key: 'DEFAULT_MEDIA',
    });
  }

  const gap = (edit: Edit) =>
    item('Gap.1', '', { source_range: range(0, edit.out - edit.in, edit.reel.rate) });
  const picture = item('Track.1', 'Video 1', {
    kind: 'Video',
    children: edits.map((edit) => (edit.reel.media.video ? clip(edit) : gap(edit))),
  });
  const streamCount = reels.reduce((most, reel) => Math.max(most, reel.media.audio.length), 0);
  const sound = Array.from({ length: streamCount }, (_, index) =>
    item('Track.1', `Audio ${index + 1}`, {
      kind: 'Audio',
      children: edits.map((edit) => {
        const stream = edit.reel.media.audio[index];
        return stream ? clip(edit, stream) : gap(edit);
      }),
    }),
  );

  return `${JSON.stringify({
    OTIO_SCHEMA: 'Timeline.1',
    metadata: options.editor === 'resolve' ? { Resolve_OTIO: { 'Resolve OTIO Meta Version': '1.0' } } : {},
    name: name.toWellFormed(),
    global_start_time: time(start, sequence.rate),
    tracks: item('Stack.1', '', { children: [picture, ...sound] }),
  })}\n`;
}
