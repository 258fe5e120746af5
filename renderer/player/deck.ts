import type { Listening } from '../../main/media/monitor-sound.ts';
import { frameAt, secondsAt } from '../../main/time/frames.ts';
import type { Rational } from '../../main/time/rational.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { mediaUrl } from '../bridge/calls.ts';
import { playsNatively, type Source } from './source.ts';
import { StreamFeeder } from './stream-feeder.ts';

/** Whether the file has something that a video element can play now. A still or an offline file has not. */
export const isPlayable = ({ online, media }: Source): boolean => online && !media.video?.still;

/** One file in one video element, counted in frames. It tells only of frames that are really on screen. */
export class Deck {
  readonly video = document.createElement('video');
  readonly source: Source;
  readonly listening: Listening;
  onFrame: (frame: number) => void = () => {};
  onFailure: (message: string) => void = () => {};
  /** The frame on screen, once there is one. */
  shown?: number;
  failure?: string;
  /** The frame that was last asked for or played. */
  #wanted: number;
  /** The frame that the element is seeking to. Later wishes wait for it, so that a drag shows frames as it goes. */
  #sought?: number;
  readonly #rate: Rational;
  readonly #closed = new AbortController();
  #feeder?: StreamFeeder;

  constructor(source: Source, listening: Listening, frame: number) {
    this.source = source;
    this.listening = listening;
    this.#rate = rateOf(source.media);
    this.#wanted = frame;
    if (!isPlayable(source)) {
      this.shown = frame;
      return;
    }
    const on = (event: string, listener: () => void) =>
      this.video.addEventListener(event, listener, { signal: this.#closed.signal });
    on('loadedmetadata', () => this.#seekToWanted());
    on('seeked', () => this.#arrive());
    on('error', () => (this.#feeder ? this.#fail(this.video.error!.message) : this.#stream()));
    // A hidden window presents no frames, but its sound plays on.
    on('timeupdate', () => document.hidden && this.#played(this.video.currentTime));
    on('ended', () => this.#played(source.media.duration));
    this.video.preload = 'auto';
    if (playsNatively(source.media, listening)) this.video.src = mediaUrl('file', source.assetId);
    else this.#stream();
    this.#follow();
  }

  get wanted(): number {
    return this.#wanted;
  }

  get closed(): boolean {
    return this.#closed.signal.aborted;
  }

  seek(frame: number): void {
    this.#wanted = frame;
    if (!isPlayable(this.source)) this.#show(frame);
    else if (this.#sought === undefined && this.video.readyState > 0) this.#seekToWanted();
  }

  play(speed: number): void {
    this.video.playbackRate = speed;
    // It rejects when a pause comes first. Real failures arrive as error events.
    this.video.play().catch(() => {});
    this.#feeder?.supply(this.#sought ?? this.#wanted);
  }

  /** The element's clock runs a little ahead of its picture, so it is put back on the frame that was shown. */
  pause(): void {
    if (this.video.paused) return;
    this.video.pause();
    this.seek(this.#wanted);
  }

  close(): void {
    this.#closed.abort();
    this.#feeder?.stop();
    this.video.removeAttribute('src');
    this.video.load();
  }

  #stream(): void {
    this.#sought = undefined;
    this.#feeder = new StreamFeeder(this.video, this.source, this.listening, (message) =>
      this.#fail(message),
    );
    this.#feeder.supply(this.#wanted);
  }

  #fail(message: string): void {
    this.failure = message;
    this.onFailure(message);
  }

  /** Aims at the middle of the frame, where no rounding of times can reach its neighbours. */
  #seekToWanted(): void {
    const frame = (this.#sought = this.#wanted);
    const go = () => (this.video.currentTime = secondsAt(frame + 0.5, this.#rate));
    if (this.#feeder) this.#feeder.bring(frame, go);
    else go();
  }

  #arrive(): void {
    const frame = this.#sought;
    if (frame === undefined) return;
    this.#sought = undefined;
    if (this.#wanted !== frame) this.#seekToWanted();
    this.#show(frame);
  }

  #follow(): void {
    if (this.closed) return;
    const next = (seconds: number) => {
      if (!this.video.paused) this.#played(seconds);
      this.#follow();
    };
    if (!this.source.media.video) requestAnimationFrame(() => next(this.video.currentTime));
    else
      this.video.requestVideoFrameCallback((_, { mediaTime }) =>
        next(mediaTime + secondsAt(0.5, this.#rate)),
      );
  }

  #played(seconds: number): void {
    if (this.#sought !== undefined || this.shown === undefined) return;
    this.#wanted = frameAt(seconds, this.#rate);
    this.#feeder?.supply(this.#wanted);
    this.#show(this.#wanted);
  }

  #show(frame: number): void {
    this.shown = frame;
    this.onFrame(frame);
  }
}
