import type { Listening } from '../../main/media/monitor-sound.ts';
import { frameAt, type FrameRange, secondsAt } from '../../main/time/frames.ts';
import type { Rational } from '../../main/time/rational.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { mediaUrl } from '../bridge/calls.ts';
import { frameCountOf, type Source } from './source.ts';

/** Stretches begin and end on whole groups of frames, so that one which overlaps another leaves no hole. */
const GROUP = 6;
/** Little is made after a seek, which is often followed by another. */
const SECONDS = { afterSeek: 2, behind: 2, aheadWhenStill: 1, aheadInPlay: 6, stretchInPlay: 12 };
/** Made beyond the file's end, since the decoder shows a frame only once it has some after it. */
const TAIL_SECONDS = 1;

const once = (target: EventTarget, event: string) =>
  new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));

/** Makes a video element play any footage, by having ffmpeg convert the stretch around the playhead. */
export class StreamFeeder {
  readonly #video: HTMLVideoElement;
  readonly #source: Source;
  readonly #listening: Listening;
  readonly #rate: Rational;
  readonly #end: number;
  readonly #mediaSource = new MediaSource();
  readonly #buffer: Promise<SourceBuffer>;
  readonly #onFailure: (message: string) => void;
  #fetching?: FrameRange & { controller: AbortController };
  #onArrival?: () => void;
  #playhead = 0;
  #stopped = false;

  constructor(
    video: HTMLVideoElement,
    source: Source,
    listening: Listening,
    onFailure: (message: string) => void,
  ) {
    const { media } = source;
    this.#video = video;
    this.#source = source;
    this.#listening = listening;
    this.#onFailure = onFailure;
    this.#rate = rateOf(media);
    this.#end = frameCountOf(media) + this.#frames(TAIL_SECONDS);
    const mediaSource = this.#mediaSource;
    video.src = URL.createObjectURL(mediaSource);
    this.#buffer = once(mediaSource, 'sourceopen').then(() => {
      URL.revokeObjectURL(video.src);
      mediaSource.duration = secondsAt(this.#end, this.#rate);
      const codecs = [media.video && 'avc1.42C028', media.audio.length > 0 && 'flac'].filter(Boolean);
      return mediaSource.addSourceBuffer(`${media.video ? 'video' : 'audio'}/mp4; codecs="${codecs.join()}"`);
    });
  }

  /** Call whenever the playhead moves. */
  supply(frame: number): void {
    this.#playhead = frame;
    if (this.#stopped) return;
    const wanted = this.#missing();
    if (!wanted) return this.#declareEnd();
    const current = this.#fetching;
    if (!current) void this.#fetch(wanted);
    else if (!this.#willBring(current)) current.controller.abort();
  }

  /** Calls `then` once the frame is there. Asked for sooner, Chromium would show a near one in its place. */
  bring(frame: number, then: () => void): void {
    this.#onArrival = () => {
      if (!this.#heldAt(frame)) return;
      this.#onArrival = undefined;
      then();
    };
    this.supply(frame);
    this.#onArrival();
  }

  stop(): void {
    this.#stopped = true;
    this.#fetching?.controller.abort();
  }

  /** After running short of sound, Chromium wants seconds in hand, and would wait for them for ever near the end. */
  #declareEnd(): void {
    const source = this.#mediaSource;
    if (this.#fetching || source.readyState !== 'open') return;
    if (this.#heldAt(this.#playhead)!.out < this.#end - GROUP) return;
    source.sourceBuffers[0]!.abort();
    source.endOfStream();
  }

  /** Whole groups that last about this long. */
  #frames(seconds: number): number {
    return GROUP * Math.max(2, Math.ceil(frameAt(seconds, this.#rate) / GROUP));
  }

  #held(): FrameRange[] {
    const { buffered } = this.#video;
    const nearest = (seconds: number) => frameAt(seconds + secondsAt(0.5, this.#rate), this.#rate);
    return Array.from({ length: buffered.length }, (_, index) => ({
      in: nearest(buffered.start(index)),
      out: nearest(buffered.end(index)),
    }));
  }

  #heldAt(frame: number): FrameRange | undefined {
    return this.#held().find((held) => held.in <= frame && frame < held.out);
  }

  /** Whether waiting for this stretch is better than starting ffmpeg again. */
  #willBring(stretch: FrameRange): boolean {
    const needed = this.#heldAt(this.#playhead)?.out ?? this.#playhead;
    const reached = this.#heldAt(stretch.in)?.out ?? stretch.in;
    return (
      needed >= stretch.in && needed < stretch.out && needed - reached <= 2 * this.#frames(SECONDS.behind)
    );
  }

  #missing(): FrameRange | undefined {
    const frame = this.#playhead;
    const groupOf = (some: number) => GROUP * Math.floor(some / GROUP);
    const here = this.#heldAt(frame);
    if (!here) {
      const behind = this.#frames(SECONDS.behind);
      // Just before what is held means that the user is going backwards, and will go further.
      const next = this.#held().find((held) => held.in > frame && held.in - frame <= behind);
      if (next) return { in: Math.max(0, groupOf(frame) - behind), out: groupOf(next.in + GROUP - 1) };
      return {
        in: groupOf(frame),
        out: Math.min(this.#end, groupOf(frame) + this.#frames(SECONDS.afterSeek)),
      };
    }
    const { paused, playbackRate } = this.#video;
    const ahead = this.#frames(
      paused ? SECONDS.aheadWhenStill : SECONDS.aheadInPlay * Math.min(2, playbackRate),
    );
    if (here.out - frame >= ahead || here.out >= this.#end - GROUP) return undefined;
    const length = this.#frames(paused ? SECONDS.afterSeek : SECONDS.stretchInPlay);
    return { in: groupOf(here.out), out: Math.min(this.#end, groupOf(here.out) + length) };
  }

  async #fetch(stretch: FrameRange): Promise<void> {
    const controller = new AbortController();
    this.#fetching = { ...stretch, controller };
    try {
      const buffer = await this.#buffer;
      const request = {
        first: stretch.in,
        count: stretch.out - stretch.in,
        group: GROUP,
        ...this.#listening,
      };
      const response = await fetch(mediaUrl('stretch', this.#source.assetId, request), {
        signal: controller.signal,
      });
      if (!response.ok) throw new Error(await response.text());
      // The last stretch may have been broken off in the middle of a fragment.
      if (this.#mediaSource.readyState === 'open') buffer.abort();
      buffer.timestampOffset = secondsAt(stretch.in, this.#rate);
      for await (const chunk of response.body!) {
        buffer.appendBuffer(chunk);
        await once(buffer, 'updateend');
        this.#onArrival?.();
      }
      if (!this.#heldAt(Math.floor((stretch.in + stretch.out) / 2))) {
        throw new Error('ffmpeg could not decode this part of the file.');
      }
    } catch (error) {
      if (!controller.signal.aborted) {
        this.stop();
        this.#onFailure((error as Error).message);
      }
    }
    this.#fetching = undefined;
    this.supply(this.#playhead);
  }
}
