import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { ArrowDown, ArrowUp, Grab, Pencil, Play, Trash2, Unplug, X } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { framesOf, secondsAt } from '../../main/time/frames.ts';
import { lengthOf } from '../../main/time/ranges.ts';
import { rateOf, sourceTimecode } from '../../main/time/timecode.ts';
import { perform } from '../app/perform.ts';
import { Button } from '../ui/button.tsx';
import { InlineField } from '../ui/inline-field.tsx';
import { isPlainKey } from '../ui/keys.tsx';
import { type MenuItem, RightClickMenu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { clamp } from '../ui/numbers.ts';
import { revealItem } from '../ui/reveal.ts';
import { Thumbnail } from '../ui/thumbnail.tsx';
import { formatLength, nameOf } from '../ui/words.ts';
import { openClip, playCut } from './clip-playback.ts';
import { changeClip, type Clip, moveClip, removeClip, useCutList } from './cut-list.ts';
import { DRAG_HINT, dragOut } from './drag-out.ts';

const ROW_HEIGHT = 38;
const CLIP_TYPE = 'application/x-rushes-clip';

function Note({ clip: { key, note } }: { clip: Clip }) {
  const noting = useCutList((state) => state.noting === key);
  const finish = (text?: string) => {
    useCutList.setState({ noting: undefined });
    if (text !== undefined) changeClip('Change note', key, { note: text });
  };
  return (
    <div role="gridcell" className="note clipped" onDoubleClick={() => useCutList.setState({ noting: key })}>
      {noting ? <InlineField label="Note" value={note} onDone={finish} /> : note}
    </div>
  );
}

function ClipRow({ clip, index, top }: { clip: Clip; index: number; top: number }) {
  const selected = useCutList((state) => state.selected === clip.key);
  const noting = useCutList((state) => state.noting === clip.key);
  const { media } = clip;
  const lastFrame = secondsAt(framesOf(clip, rateOf(media)).out - 1, rateOf(media));
  return (
    <div
      id={`clip-${clip.key}`}
      className={clsx('clip', { offline: !clip.online })}
      role="row"
      aria-rowindex={index + 1}
      aria-selected={selected}
      style={{ top, height: ROW_HEIGHT }}
      draggable={!noting}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(CLIP_TYPE, clip.key)}
      onClick={() => inBackground(openClip(clip))}
      onContextMenu={() => useCutList.setState({ selected: clip.key })}
    >
      <div role="gridcell" className="number faint numeric">
        {index + 1}
      </div>
      <div role="gridcell" className="row" title={clip.file}>
        <Thumbnail assetId={clip.assetId} media={media} time={clip.start + Math.min(1, lengthOf(clip) / 2)} />
        <div className="grow">
          <div className="name clipped">{nameOf(clip.file)}</div>
          <div className="span faint numeric clipped">
            {sourceTimecode(media, clip.start)} – {sourceTimecode(media, lastFrame)}
          </div>
        </div>
        {!clip.online && <Unplug className="danger" role="img" aria-label="Offline" />}
      </div>
      <Note clip={clip} />
      <div role="gridcell" className="length numeric soft">
        {formatLength(lengthOf(clip))}
      </div>
      <div role="gridcell" className="tools" onClick={(event) => event.stopPropagation()}>
        <Button
          look="quiet"
          className="icon"
          icon={Grab}
          title={DRAG_HINT}
          aria-label="Drag out"
          tabIndex={-1}
          disabled={!clip.online}
          {...dragOut(() => clip)}
        />
        <Button
          look="quiet"
          className="icon"
          icon={X}
          title="Remove"
          aria-label="Remove"
          tabIndex={-1}
          onClick={() => removeClip(clip.key)}
        />
      </div>
    </div>
  );
}

const menuOf = ({ key, file, online }: Clip, index: number): MenuItem[] => [
  { label: 'Play the cut from here', icon: Play, run: () => inBackground(playCut(index)) },
  { label: 'Edit note', icon: Pencil, shortcut: 'editNote', run: () => perform('editNote') },
  { label: 'Move up', icon: ArrowUp, shortcut: 'moveClipUp', run: () => perform('moveClipUp') },
  { label: 'Move down', icon: ArrowDown, shortcut: 'moveClipDown', run: () => perform('moveClipDown') },
  revealItem(file, online),
  { label: 'Remove', icon: Trash2, startsGroup: true, run: () => removeClip(key) },
];

export function ClipTable() {
  const clips = useCutList((state) => state.clips);
  const index = useCutList(({ selected }) => clips.findIndex(({ key }) => key === selected));
  const current = clips[index];
  const scroller = useRef<HTMLDivElement>(null);
  /** The gap between rows in which a dragged clip would land. */
  const [gap, setGap] = useState<number>();
  const rows = useVirtualizer({
    count: clips.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => {
    if (index >= 0) rows.scrollToIndex(index);
  }, [rows, index, clips.length]);

  function onKeyDown(event: KeyboardEvent) {
    if (!isPlainKey(event)) return;
    const place = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: Infinity }[event.key];
    if (place !== undefined) inBackground(openClip(clips[clamp(place, 0, clips.length - 1)]!));
    else if (current && event.key === 'Enter') inBackground(openClip(current, { play: true }));
    else if (current && (event.key === 'Delete' || event.key === 'Backspace')) removeClip(current.key);
    else return;
    event.preventDefault();
  }

  function gapUnder({ currentTarget, clientY }: DragEvent): number {
    const offset = clientY - currentTarget.getBoundingClientRect().top + currentTarget.scrollTop;
    return clamp(Math.round(offset / ROW_HEIGHT), 0, clips.length);
  }

  const shown = rows.getVirtualItems();
  return (
    <RightClickMenu items={current ? menuOf(current, index) : []}>
      <div
        ref={scroller}
        className="scroller clips"
        role="grid"
        tabIndex={0}
        data-first-focus
        aria-label="Clips"
        aria-rowcount={clips.length}
        aria-activedescendant={shown.some((row) => row.index === index) ? `clip-${current!.key}` : undefined}
        onKeyDown={onKeyDown}
        onDragOver={(event) => {
          if (!event.dataTransfer.types.includes(CLIP_TYPE)) return;
          event.preventDefault();
          setGap(gapUnder(event));
        }}
        onDragLeave={() => setGap(undefined)}
        onDrop={(event) => {
          const landing = gapUnder(event);
          setGap(undefined);
          moveClip(event.dataTransfer.getData(CLIP_TYPE), (from) => (landing > from ? landing - 1 : landing));
        }}
      >
        <div role="rowgroup" style={{ height: rows.getTotalSize() }}>
          {shown.map((row) => (
            <ClipRow key={clips[row.index]!.key} clip={clips[row.index]!} index={row.index} top={row.start} />
          ))}
          {gap !== undefined && (
            <div className="landing" style={{ top: Math.max(0, gap * ROW_HEIGHT - 2) }} />
          )}
        </div>
      </div>
    </RightClickMenu>
  );
}
