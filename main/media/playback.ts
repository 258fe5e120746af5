import { z } from 'zod';
import type { Footage } from '../base/media-info.ts';
import { secondsAt } from '../time/frames.ts';
import { rateOf } from '../time/timecode.ts';
import { listeningSchema, monitorSound } from './monitor-sound.ts';
import { fitInto, pictureFrom } from './output-picture.ts';
import { viewFilters } from './picture-filters.ts';
import { startTool } from './run.ts';

const PLAYBACK_BOX = 1280;
const SAMPLE_RATE = 48_000;

/** `count` frames from frame `first`, with a keyframe every `group`. */
export const stretchSchema = listeningSchema.extend({
  first: z.int().nonnegative(),
  count: z.int().min(1).max(10_000),
  group: z.int().min(1),
});

function stretchArguments(footage: Footage, stretch: z.infer<typeof stretchSchema>): (string | number)[] {
  const { video, audio } = footage.media;
  const rate = rateOf(footage.media);
  const [from, seconds] = [secondsAt(stretch.first, rate), secondsAt(stretch.count, rate)];
  const { input, onGrid } = pictureFrom(footage, from);
  const graphs: string[] = [];
  const outputs: (string | number)[] = [];
  if (video) {
    const filters = [
      // The last frame is held, so that the player's decoder always has frames after the one it shows.
      onGrid.replace(',fps=', ',tpad=stop=-1:stop_mode=clone,fps='),
      `trim=end_frame=${stretch.count}`,
      ...viewFilters(video, fitInto(video, PLAYBACK_BOX)),
      'scale=out_color_matrix=bt709:out_range=tv,format=yuv420p',
      'setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv',
      // The picture has been turned already, and must not be turned again by its player.
      'sidedata=delete',
    ];
    graphs.push(`${filters.join()}[picture]`);
    outputs.push('-map', '[picture]', '-r', `${rate.num}/${rate.den}`, '-c:v', 'libx264', '-crf', 20);
    outputs.push('-preset', 'ultrafast', '-tune', 'zerolatency', '-g', stretch.group);
    // Chromium holds only so much, and grainy footage would otherwise fill it.
    outputs.push('-maxrate', '20M', '-bufsize', '20M');
  }
  if (audio.length > 0) {
    graphs.push(monitorSound(footage, stretch, { from, seconds, sampleRate: SAMPLE_RATE }));
    // FLAC has no encoder delay, so one stretch joins the next without a click.
    outputs.push('-map', '[sound]', '-c:a', 'flac', '-sample_fmt', 's16', '-frame_size', 1024);
  }
  return [
    ...input,
    ...['-filter_complex', graphs.join(';'), ...outputs, '-map_metadata', -1, '-map_chapters', -1],
    ...(video ? [] : ['-frag_duration', 250_000]),
    ...['-movflags', 'frag_keyframe+empty_moov+default_base_moof', '-strict', 'experimental'],
    ...['-flush_packets', 1, '-f', 'mp4', 'pipe:1'],
  ];
}

/**
 * A stretch of any footage as fragmented MP4 that Chromium can play, with its first frame at time zero.
 * Rejects with ffmpeg's reason if nothing can be made. Cancelling the stream stops ffmpeg.
 */
export async function streamStretch(
  footage: Footage,
  stretch: z.infer<typeof stretchSchema>,
): Promise<ReadableStream<Uint8Array>> {
  const ffmpeg = startTool('ffmpeg', stretchArguments(footage, stretch));
  const chunks: AsyncIterator<Uint8Array> = ffmpeg.stdout[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) await ffmpeg.finished;
  return new ReadableStream({
    start: (stream) => stream.enqueue(first.value),
    async pull(stream) {
      const chunk = await chunks.next();
      if (chunk.done) stream.close();
      else stream.enqueue(chunk.value);
    },
    cancel: () => ffmpeg[Symbol.dispose](),
  });
}
