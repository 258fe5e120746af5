import { EncodedPacketSink, FilePathSource, Input, Logging, LogLevel, MP4, QTFF } from 'mediabunny';
import type { Footage } from '../base/media-info.ts';
import { TIME_SLACK } from './frame-plan.ts';
import { type Packet, REORDER_SECONDS } from './packets.ts';

Logging.level = LogLevel.Silent;

async function readIndex({ path, media }: Footage): Promise<Packet[]> {
  using input = new Input({
    // A read ahead may fail after the last that is needed.
    source: new FilePathSource(path, { handleUnhandledError: () => {} }),
    formats: [MP4, QTFF],
  });
  const tracks = await input.getVideoTracks();
  if (tracks.length !== 1) return [];
  const stored = new EncodedPacketSink(tracks[0]!).packets(undefined, undefined, { metadataOnly: true });
  const packets = await Array.fromAsync(stored, ({ timestamp, byteLength, type }) => ({
    time: timestamp - media.origin,
    bytes: byteLength,
    key: type === 'key',
  }));
  return packets.sort((a, b) => a.time - b.time);
}

/**
 * All the picture's packets from a QuickTime file's own index, with no program to start and no footage to read.
 * Undefined unless they span just what ffprobe found: the two read a trimmed file's edit list differently.
 */
export async function indexedPackets(footage: Footage): Promise<Packet[] | undefined> {
  // What is wrong with a file is for ffprobe to say.
  const packets = await readIndex(footage).catch(() => []);
  const agrees =
    packets.length > 0 &&
    Math.abs(packets[0]!.time) < TIME_SLACK &&
    Math.abs(packets.at(-1)!.time - footage.media.video!.duration!) < REORDER_SECONDS;
  return agrees ? packets : undefined;
}
