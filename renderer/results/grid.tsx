import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { Layers, Play, Plus, ScanSearch } from 'lucide-react';
import {
  type KeyboardEvent,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { perform } from '../app/perform.ts';
import { type MenuItem, RightClickMenu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { clamp } from '../ui/numbers.ts';
import { revealItem } from '../ui/reveal.ts';
import { useWidth } from '../ui/use-width.ts';
import { Card, CARD_ASPECT } from './card.tsx';
import { type Item, type Section, twinsLabel } from './items.ts';
import { openItem } from './open-item.ts';
import { toggleTwins, useResults } from './results.ts';
import { type Place, usePlace } from './use-place.ts';

const LEAST_CARD_WIDTH = 172;
const GAP = 10;
const CAPTION_HEIGHT = 50;
const HEADING_HEIGHT = 28;
const PAGE_ROWS = 3;

/** A heading, or a line of cards with the number of its first. */
type Row = { title: string; count: number } | { items: Item[]; first: number };

function rowsOf(sections: Section[], columns: number): Row[] {
  const rows: Row[] = [];
  let first = 0;
  for (const { title, items } of sections) {
    if (title) rows.push({ title, count: items.length });
    for (let index = 0; index < items.length; index += columns) {
      rows.push({ items: items.slice(index, index + columns), first: first + index });
    }
    first += items.length;
  }
  return rows;
}

function menuOf(item: Item, { file, online }: Place): MenuItem[] {
  const { twins } = item;
  return [
    { label: 'Play', icon: Play, disabled: !online, run: () => inBackground(openItem(item, { play: true })) },
    { label: 'Add to cut list', icon: Plus, shortcut: 'addToCut', run: () => perform('addToCut') },
    {
      label: 'More like this',
      icon: ScanSearch,
      shortcut: 'moreLikeThis',
      run: () => perform('moreLikeThis'),
    },
    ...(twins ? [{ label: twinsLabel(twins), icon: Layers, run: () => toggleTwins(item) }] : []),
    { ...revealItem(file, online), startsGroup: true },
  ];
}

interface GridProps {
  label: string;
  sections: Section[];
  /** When this changes, the grid goes back to its top. */
  identity: unknown;
}

/** Cards in rows, of which only those in view exist. */
export function Grid({ label, sections, identity }: GridProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [width, measured] = useWidth();
  const [selectedId, setSelectedId] = useState<string>();
  const columns = Math.max(1, Math.floor((width + GAP) / (LEAST_CARD_WIDTH + GAP)));
  const cardHeight = Math.round(((width + GAP) / columns - GAP) / CARD_ASPECT) + CAPTION_HEIGHT;
  const items = useMemo(() => sections.flatMap((section) => section.items), [sections]);
  const rows = useMemo(() => (width > 0 ? rowsOf(sections, columns) : []), [sections, columns, width]);
  const rowHolding = (index: number) => rows.findLastIndex((row) => 'items' in row && row.first <= index);
  const selected = useMemo(() => items.findIndex(({ id }) => id === selectedId), [items, selectedId]);
  const selectedRow = rowHolding(selected);

  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => ('items' in rows[index]! ? cardHeight : HEADING_HEIGHT),
    // A new function makes the virtualiser measure again.
    getItemKey: useCallback(
      (index: number) => `${index} ${cardHeight} ${'items' in rows[index]!}`,
      [rows, cardHeight],
    ),
    // A screen reader is on the selected card even when it has been scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), selectedRow])]
        .filter((row) => row >= 0)
        .sort((a, b) => a - b),
    paddingStart: GAP,
    scrollPaddingStart: HEADING_HEIGHT,
    overscan: 1,
  });

  useLayoutEffect(() => {
    scroller.current!.scrollTop = 0;
  }, [identity]);

  useEffect(() => {
    useResults.setState({ shown: items });
    return () => useResults.setState({ shown: [] });
  }, [items]);

  const choose = useCallback((item: Item, how: 'play' | 'select') => {
    setSelectedId(item.id);
    inBackground(openItem(item, { play: how === 'play' }));
  }, []);

  /** The card in the same column, `distance` lines of cards away. */
  function across(distance: number): number {
    const lines = rows.filter((row) => 'items' in row);
    const line = lines.findLastIndex(({ first }) => first <= selected);
    if (line < 0) return 0;
    const target = lines[clamp(line + distance, 0, lines.length - 1)]!;
    return target.first + Math.min(selected - lines[line]!.first, target.items.length - 1);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const moves: Record<string, () => number> = {
      ArrowLeft: () => selected - 1,
      ArrowRight: () => selected + 1,
      ArrowUp: () => across(-1),
      ArrowDown: () => across(1),
      PageUp: () => across(-PAGE_ROWS),
      PageDown: () => across(PAGE_ROWS),
      Home: () => 0,
      End: () => items.length - 1,
      Enter: () => selected,
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    const index = clamp(move(), 0, items.length - 1);
    choose(items[index]!, event.key === 'Enter' ? 'play' : 'select');
    virtual.scrollToIndex(rowHolding(index));
  }

  const current = items[selected];
  const place = usePlace(current);
  return (
    <RightClickMenu items={current ? menuOf(current, place!) : []}>
      <div
        ref={scroller}
        className="scroller grid"
        role="listbox"
        tabIndex={0}
        data-first-focus
        aria-label={label}
        aria-activedescendant={current && selectedRow >= 0 ? `result-${current.id}` : undefined}
        onKeyDown={onKeyDown}
      >
        <div ref={measured} style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index, start, size }) => {
            const row = rows[index]!;
            const style = { translate: `0 ${start}px`, height: size };
            return 'items' in row ? (
              <div
                key={index}
                className="line"
                style={{ ...style, gap: GAP, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
              >
                {row.items.map((item, column) => (
                  <Card
                    key={item.id}
                    item={item}
                    selected={item === current}
                    position={row.first + column + 1}
                    total={items.length}
                    onChoose={choose}
                  />
                ))}
              </div>
            ) : (
              <div key={index} className="line title" style={style} aria-hidden>
                <strong className="clipped">{row.title}</strong>
                <span className="faint numeric">{row.count}</span>
              </div>
            );
          })}
        </div>
      </div>
    </RightClickMenu>
  );
}
