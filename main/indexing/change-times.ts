import { sum } from '../base/numbers.ts';
import type { Packet } from '../media/packets.ts';

/** A frame costs this many times the usual only when it holds much that is new. */
const SURPRISING_SIZE = 2.5;

/** Frames that together cost under this share of a keyframe, beyond the usual, cannot have brought a new picture. */
const TOO_CHEAP_FOR_A_CUT = 0.15;

/** Whether the encoder put this keyframe ahead of its turn, as most do at a cut. */
function isEarly(keyframe: Packet, packets: Packet[]): boolean {
  const keyframes = packets.filter(({ key }) => key);
  const gaps = keyframes.slice(1).map(({ time }, n) => time - keyframes[n]!.time);
  const usual = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length * 0.9)] ?? 0;
  return (gaps[keyframes.indexOf(keyframe) - 1] ?? usual) < 0.8 * usual;
}

/**
 * When the picture changed between two sampled frames, judged without decoding the frames between: new
 * content makes the frames that carry it large, whether it comes by a cut or a pan, unless a keyframe brings it.
 * With no such sign, the middle is the best guess.
 */
export function timeOfChange(packets: Packet[], before: number, after: number): number {
  const near = packets.filter(({ time }) => time > before - 2 && time < after + 2);
  const predicted = near
    .filter(({ key }) => !key)
    .map(({ bytes }) => bytes)
    .sort((a, b) => a - b);
  const usual = predicted[Math.floor(predicted.length * 0.6)];
  if (usual === undefined) return (before + after) / 2;
  const between = near.filter(({ time }) => time > before + 0.001 && time <= after + 0.001);
  const carriers = between.filter(({ key }) => !key);
  const excesses = carriers.map(({ bytes }) => Math.max(0, bytes - SURPRISING_SIZE * usual));
  const cut = between.find(
    (packet) =>
      packet.key &&
      (isEarly(packet, packets) ||
        (carriers.length * usual < packet.bytes && sum(excesses) < TOO_CHEAP_FOR_A_CUT * packet.bytes)),
  );
  if (cut) return cut.time;
  const weight = sum(excesses.map((excess) => excess ** 2));
  return weight > 0
    ? sum(carriers.map(({ time }, n) => excesses[n]! ** 2 * time)) / weight
    : (before + after) / 2;
}
