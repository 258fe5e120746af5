import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import { isPlainKey } from './keys.tsx';

/** After the user has scrolled, playback leaves the list alone for this long. */
const READING_MILLISECONDS = 4000;

interface TimedListProps extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  /** A first guess. Each row is measured once it is drawn. */
  rowHeight: number;
  /** The row at the playhead, which is kept in view unless one is being edited. */
  current: number;
  editing: boolean;
  children: (index: number) => ReactNode;
}

/** Rows that follow playback, of which only those in view exist. `onKeyDown` gets only the list's own plain keys. */
export function TimedList(props: TimedListProps) {
  const { count, rowHeight, current, editing, children, className, onKeyDown, ...rest } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const touchedAt = useRef(-Infinity);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    paddingStart: 4,
    scrollPaddingStart: 8,
    scrollPaddingEnd: 16,
    overscan: 2,
  });
  useEffect(() => {
    if (!editing && performance.now() - touchedAt.current > READING_MILLISECONDS) rows.scrollToIndex(current);
  }, [rows, current, editing]);

  const leaveAlone = () => (touchedAt.current = performance.now());
  return (
    <div
      ref={scroller}
      className={clsx('scroller timed-list', className)}
      role="application"
      tabIndex={0}
      data-first-focus
      onWheel={leaveAlone}
      onPointerDownCapture={leaveAlone}
      onKeyDown={(event) => {
        if (!isPlainKey(event)) return;
        onKeyDown?.(event);
        if (event.defaultPrevented) touchedAt.current = -Infinity;
      }}
      {...rest}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div key={index} ref={rows.measureElement} data-index={index} style={{ top: start }}>
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
