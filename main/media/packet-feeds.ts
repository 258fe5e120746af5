import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Footage } from '../base/media-info.ts';
import { mayBeCodedAsFields, pickExpression, TIME_SLACK } from './frame-plan.ts';
import { listPacketsAt } from './packets.ts';
import { startTool } from './run.ts';
import type { Section } from './sections.ts';
import { inputFrom } from './seek.ts';

/** Just the planned packets of a section, for a decoder's standard input. */
export interface PacketFeed extends Disposable {
  /** Tells the decoder what it is given. */
  format: string[];
  stdout: Readable;
  finished: Promise<void>;
}

/** A feed's times are this far ahead of the file's, since its container would shift negative ones. */
export const FEED_OFFSET_SECONDS = 1000;
/** Codecs whose packets lie whole in a QuickTime file and need nothing from its header, with their tags. */
const SELF_CONTAINED: Record<string, string> = { prores: 'apch', dnxhd: 'AVdn' };

/** Reads the whole section. ffmpeg 5.1 can drop packets only on their way out. */
function copyPackets(footage: Footage, { start, end, plan }: Section, signal: AbortSignal): PacketFeed {
  const { origin, video } = footage.media;
  const isPlanned = pickExpression(plan.times, `if(eq(pts,nopts),dts,pts)*tb-(${origin})`);
  const isSecondField = mayBeCodedAsFields(video!) ? 'ld(2)+st(2,0)' : '0';
  const drop = `not(if(key,st(2,${isPlanned}),${isSecondField}))`;
  const copier = startTool(
    'ffmpeg',
    [
      ...inputFrom(footage, start),
      ...['-map', `0:${video!.index}`, '-c', 'copy', '-to', (origin + end + 1).toFixed(6)],
      ...['-bsf:v', `noise=drop=${drop.replaceAll(',', '\\,')}`],
      // MXF gives DNxHD no tag, and the pipe's container needs one to name the codec.
      ...(video!.codec === 'dnxhd' ? ['-tag:v', 'AVdn'] : []),
      // A time base that the pipe's container will not change, since the filter would go on using the old one.
      ...['-time_base', '1/1200000', '-output_ts_offset', FEED_OFFSET_SECONDS, '-f', 'nut', 'pipe:1'],
    ],
    { signal },
  );
  return { ...copier, format: ['-f', 'nut'] };
}

/** The planned packets in IVF, a container that is only their sizes and times. */
async function* sampledPackets(footage: Footage, { plan }: Section, signal: AbortSignal) {
  const { origin, video } = footage.media;
  const header = Buffer.alloc(32);
  header.write(`DKIF\0\0\x20\0${SELF_CONTAINED[video!.codec]}`, 'latin1');
  header.writeUInt16LE(video!.width, 12);
  header.writeUInt16LE(video!.height, 14);
  header.writeUInt32LE(1e6, 16);
  header.writeUInt32LE(1, 20);
  yield header;

  const near = await listPacketsAt(footage, plan.times, signal);
  const planned = new Set(
    plan.times.flatMap((wanted) => near.find(({ time }) => time >= wanted - TIME_SLACK) ?? []),
  );
  await using file = await open(footage.path);
  for (const { time, bytes, position } of planned) {
    const packet = Buffer.alloc(12 + bytes);
    packet.writeUInt32LE(bytes);
    packet.writeBigInt64LE(BigInt(Math.round(1e6 * (origin + time + FEED_OFFSET_SECONDS))), 4);
    await file.read(packet, 12, bytes, position);
    yield packet;
  }
}

/** An editing codec's files are huge, so where it can, this reads only about a tenth of one from its drive. */
export function feedPackets(footage: Footage, section: Section, signal: AbortSignal): PacketFeed {
  const { container, video } = footage.media;
  if (!container.startsWith('mov') || !(video!.codec in SELF_CONTAINED))
    return copyPackets(footage, section, signal);
  const stdout = Readable.from(sampledPackets(footage, section, signal), { objectMode: false });
  const ended = finished(stdout);
  // A caller that leaves early never asks how it ended.
  ended.catch(() => {});
  return {
    format: ['-f', 'ivf', '-c:v', video!.codec],
    stdout,
    finished: ended,
    [Symbol.dispose]: () => void stdout.destroy(),
  };
}
