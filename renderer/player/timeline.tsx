import type { KeyboardEvent, PointerEvent } from 'react';
import { frameAt, secondsAt } from '../../main/time/frames.ts';
import { lengthOf, type Range } from '../../main/time/ranges.ts';
import { nominalRate } from '../../main/time/rates.ts';
import { rateOf, sourceTimecode } from '../../main/time/timecode.ts';
import { clamp, percent, shareAcross } from '../ui/numbers.ts';
import { useWidth } from '../ui/use-width.ts';
import type { Deck } from './deck.ts';
import { Filmstrip, Relevance, Waveform } from './lanes.tsx';
import { playheadSeconds, seek, setMarks, stop, usePlayer } from './player.ts';
import { frameCountOf, type Source } from './source.ts';
import { pan, shareOf, spanning, useView, zoom } from './timeline-view.ts';

const WHEEL_PIXELS_TO_DOUBLE = 300;

/** Props that call `move` with the time under the pointer, from a press until its release. */
function dragging(
  timeAt: (event: PointerEvent) => number,
  move: (seconds: number) => void,
  release?: () => void,
) {
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      event.stopPropagation();
      event.currentTarget.setPointerCapture(event.pointerId);
      if (!release) move(timeAt(event));
    },
    onPointerMove(event: PointerEvent) {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) move(timeAt(event));
    },
    onLostPointerCapture: release,
  };
}

const timeIn = (view: Range) => (event: PointerEvent) =>
  view.start + shareAcross(event.currentTarget.closest('.track')!, event) * lengthOf(view);

function Playhead({ view }: { view: Range }) {
  const seconds = usePlayer(playheadSeconds) ?? 0;
  const share = shareOf(view, seconds);
  // Moved by a transform, so that playback lays nothing out.
  return <div className="playhead" hidden={share < 0 || share > 1} style={{ translate: percent(share) }} />;
}

function Edge({ edge, source: { media }, view }: { edge: 'in' | 'out'; source: Source; view: Range }) {
  const marks = usePlayer((state) => state.marks);
  const rate = rateOf(media);
  const [least, most] = edge === 'in' ? [0, marks.out - 1] : [marks.in + 1, frameCountOf(media)];
  const shownFor = (frame: number) => (edge === 'in' ? frame : frame - 1);

  function moveTo(frame: number, options?: { dragging: true }) {
    const allowed = clamp(frame, least, most);
    stop();
    setMarks({ ...marks, [edge]: allowed }, options);
    seek(shownFor(allowed));
  }
  function onKeyDown(event: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    moveTo(marks[edge] + direction * (event.shiftKey ? nominalRate(rate) : 1));
  }
  const onDrag = (seconds: number) =>
    moveTo(frameAt(seconds + secondsAt(0.5, rate), rate), { dragging: true });

  return (
    <div
      className={`edge ${edge}`}
      style={{ left: percent(clamp(shareOf(view, secondsAt(marks[edge], rate)), -1, 2)) }}
      role="slider"
      tabIndex={0}
      aria-label={edge === 'in' ? 'In point' : 'Out point'}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={marks[edge]}
      aria-valuetext={sourceTimecode(media, secondsAt(shownFor(marks[edge]), rate))}
      onKeyDown={onKeyDown}
      {...dragging(timeIn(view), onDrag, () => setMarks(usePlayer.getState().marks))}
    />
  );
}

/** The whole file as a thin bar, over the lanes of the part that is in view. */
export function Timeline({ deck: { source, listening } }: { deck: Deck }) {
  const { media } = source;
  const rate = rateOf(media);
  const view = useView();
  const marks = usePlayer((state) => state.marks);
  const key = usePlayer((state) => state.cue?.key);
  const [width, measured] = useWidth();
  const whole = { start: 0, end: media.duration };
  const marked = { start: secondsAt(marks.in, rate), end: secondsAt(marks.out, rate) };
  const scrub = (seconds: number) => seek(frameAt(seconds, rate));
  const lane = { source, view, width };

  return (
    <div className="timeline">
      <div className="track overview" {...dragging(timeIn(whole), scrub)}>
        <div className="in-view" style={spanning(whole, view)} />
        <div className="marked" style={spanning(whole, marked)} />
      </div>
      <div className="lanes">
        <div
          className="track"
          ref={measured}
          onWheel={({ deltaX, deltaY, currentTarget, clientX }) => {
            if (Math.abs(deltaX) > Math.abs(deltaY)) pan(deltaX / width);
            else zoom(2 ** (-deltaY / WHEEL_PIXELS_TO_DOUBLE), shareAcross(currentTarget, { clientX }));
          }}
          {...dragging(timeIn(view), scrub)}
        >
          <div className="lane-stack">
            {width > 0 && media.video && <Filmstrip {...lane} />}
            {width > 0 && media.audio.length > 0 && <Waveform {...lane} listening={listening} />}
            <Relevance {...lane} />
            <div className="marked" style={spanning(view, marked)} />
            {key && <div className="key-mark" style={spanning(view, key)} role="img" aria-label="Key line" />}
          </div>
          <Edge edge="in" source={source} view={view} />
          <Edge edge="out" source={source} view={view} />
          <Playhead view={view} />
        </div>
      </div>
    </div>
  );
}
