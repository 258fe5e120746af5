import {
  ArrowLeftToLine,
  ArrowRightToLine,
  ChevronLeft,
  ChevronRight,
  FolderOpen,
  Grab,
  KeyRound,
  MonitorPlay,
  Pause,
  Play,
  Plus,
  Repeat,
  ScanSearch,
} from 'lucide-react';
import type { MediaInfo } from '../../main/base/media-info.ts';
import { secondsAt } from '../../main/time/frames.ts';
import { formatTimecode, rateOf, sourceTimecode } from '../../main/time/timecode.ts';
import { ActionButton } from '../app/action-button.tsx';
import { perform } from '../app/perform.ts';
import { useCutList } from '../cut-list/cut-list.ts';
import { DRAG_HINT, dragOut } from '../cut-list/drag-out.ts';
import { Button, Hint, IconButton } from '../ui/button.tsx';
import { Keys } from '../ui/keys.tsx';
import { Empty } from '../ui/states.tsx';
import { nameOf } from '../ui/words.ts';
import type { Deck } from './deck.ts';
import { markedRange, playheadSeconds, usePlayer } from './player.ts';
import { Screen } from './screen.tsx';
import { describeFormat } from './source.ts';
import { Timeline } from './timeline.tsx';
import { TrackChoice } from './track-choice.tsx';

function Timecode({ media }: { media: MediaInfo }) {
  const seconds = usePlayer(playheadSeconds)!;
  return (
    <span className="timecode numeric" role="timer" aria-label="Source timecode">
      {sourceTimecode(media, seconds)}
    </span>
  );
}

function Transport({ deck }: { deck: Deck }) {
  const speed = usePlayer((state) => state.speed);
  const loop = usePlayer((state) => state.loop);
  const { media, online } = deck.source;
  return (
    <div className="transport">
      <div className="row">
        <Timecode media={media} />
        {speed !== 0 && speed !== 1 && <span className="soft numeric">{`${speed}×`.replace('-', '−')}</span>}
      </div>
      <div className="tools">
        <ActionButton action="markIn" icon={ArrowLeftToLine} />
        <ActionButton action="previousFrame" icon={ChevronLeft} />
        <ActionButton
          action="togglePlay"
          className="play"
          label={speed === 0 ? 'Play' : 'Pause'}
          icon={speed === 0 ? Play : Pause}
          disabled={!online}
        />
        <ActionButton action="nextFrame" icon={ChevronRight} />
        <ActionButton action="markOut" icon={ArrowRightToLine} />
      </div>
      <div className="tools">
        <TrackChoice deck={deck} />
        <ActionButton action="toggleLoop" icon={Repeat} aria-pressed={loop} />
      </div>
    </div>
  );
}

function Marks({ media }: { media: MediaInfo }) {
  const marks = usePlayer((state) => state.marks);
  const rate = rateOf(media);
  const values = {
    In: sourceTimecode(media, secondsAt(marks.in, rate)),
    Out: sourceTimecode(media, secondsAt(marks.out - 1, rate)),
    Length: formatTimecode(marks.out - marks.in, { rate, dropFrame: false }).replace(/^00:/, ''),
  };
  return (
    <div className="marks row">
      <dl className="row grow numeric">
        {Object.entries(values).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Hint text="Add in to out to the cut list" shortcut="addToCut">
        <Button look="primary" icon={Plus} onClick={() => perform('addToCut')}>
          Add to cut
        </Button>
      </Hint>
    </div>
  );
}

function Loaded({ deck }: { deck: Deck }) {
  const { assetId, path, media, online } = deck.source;
  const key = usePlayer((state) => state.cue?.key);
  const clipKey = usePlayer((state) => state.cue?.clip?.key);
  const clipNumber = useCutList(({ clips }) => 1 + clips.findIndex(({ key }) => key === clipKey));
  return (
    <>
      <div className="bar">
        {clipNumber > 0 && (
          <span className="badge" title="Moving the in and out points trims this clip">
            Clip {clipNumber}
          </span>
        )}
        <h2 className="clipped" title={path}>
          {nameOf(path)}
        </h2>
        <span className="faint grow clipped">{describeFormat(media)}</span>
        <div className="tools">
          {key && <ActionButton action="goToKey" icon={KeyRound} />}
          <ActionButton action="moreLikeThis" icon={ScanSearch} disabled={!media.video} />
          <ActionButton action="reveal" icon={FolderOpen} disabled={!online} />
          <IconButton
            label={DRAG_HINT}
            icon={Grab}
            disabled={!online}
            tabIndex={-1}
            {...dragOut(() => ({ assetId, ...markedRange()! }))}
          />
        </div>
      </div>
      <Screen deck={deck} />
      <Transport deck={deck} />
      <Timeline deck={deck} />
      <Marks media={media} />
    </>
  );
}

export function PlayerPanel() {
  const deck = usePlayer((state) => state.deck);
  return (
    <section id="player" className="panel player" aria-label="Player" tabIndex={-1}>
      {deck ? (
        <Loaded deck={deck} />
      ) : (
        <Empty icon={MonitorPlay} title="Nothing in the player">
          Choose a result to play it.
          <span className="key-hints">
            <span>
              <Keys keys="J" /> <Keys keys="K" /> <Keys keys="L" /> Shuttle
            </span>
            <span>
              <Keys keys="I" /> <Keys keys="O" /> Mark
            </span>
            <span>
              <Keys keys="E" /> Add to cut
            </span>
          </span>
        </Empty>
      )}
    </section>
  );
}
