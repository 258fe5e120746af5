import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { AudioLines, type LucideIcon, Music, Type, UserPen, Users } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import type { DialogueEntry, Entry, OtherEntry } from '../../main/story/screenplay/entries.ts';
import { frameAt } from '../../main/time/frames.ts';
import { rateOf, sourceTimecode } from '../../main/time/timecode.ts';
import { usePlayer } from '../player/player.ts';
import type { Source } from '../player/source.ts';
import { countBefore } from '../transcript/script.ts';
import { InlineField } from '../ui/inline-field.tsx';
import { type MenuItem, RightClickMenu } from '../ui/menu.tsx';
import { announce, inBackground } from '../ui/messages.tsx';
import { clamp } from '../ui/numbers.ts';
import { markEntry, nameSpeaker, wordsOf } from './actions.ts';

const ENTRY_HEIGHT = 40;
/** After the user has scrolled, playback leaves the screenplay alone for this long. */
const READING_MILLISECONDS = 4000;

const OTHERS: Record<OtherEntry['kind'], { label: string; icon: LucideIcon; tint: string }> = {
  sound: { label: 'Sound', icon: AudioLines, tint: 'tint-sound' },
  music: { label: 'Music', icon: Music, tint: 'tint-sound' },
  text: { label: 'On screen', icon: Type, tint: 'tint-text' },
};

/** The entry whose speaker is being named, and whether for that line alone. */
interface Naming {
  index: number;
  alone: boolean;
}

const speakerOf = (entry?: Entry) => (entry?.kind === 'dialogue' ? entry.speaker : undefined);

function EntryWords({ entry }: { entry: Entry }) {
  if (entry.kind === 'dialogue') return entry.text;
  if (entry.kind === 'shot') {
    return (
      <>
        <strong>{[entry.size, entry.move].filter(Boolean).join(' · ')}</strong> {wordsOf(entry)}
      </>
    );
  }
  const { label, icon: Icon, tint } = OTHERS[entry.kind];
  return (
    <>
      <Icon className={clsx('tinted', tint)} role="img" aria-label={label} aria-hidden={false} /> {entry.text}
    </>
  );
}

export function EntryList({ source, entries }: { source: Source; entries: Entry[] }) {
  const { assetId, media } = source;
  const rate = rateOf(media);
  const scroller = useRef<HTMLDivElement>(null);
  const scrolledAt = useRef(-Infinity);
  const [chosen, setChosen] = useState(-1);
  const [naming, setNaming] = useState<Naming>();

  // Several entries may start in one frame, so the chosen one counts while the playhead is still there.
  const current = usePlayer(({ deck }) => {
    const playhead = deck?.wanted ?? 0;
    if (entries[chosen] && frameAt(entries[chosen].start, rate) === playhead) return chosen;
    return Math.max(0, countBefore(entries, ({ start }) => frameAt(start, rate) <= playhead) - 1);
  });
  const virtual = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ENTRY_HEIGHT,
    scrollPaddingEnd: 16,
    overscan: 4,
  });
  useEffect(() => {
    if (!naming && performance.now() - scrolledAt.current > READING_MILLISECONDS)
      virtual.scrollToIndex(current);
  }, [virtual, current, naming]);

  function choose(index: number) {
    setChosen(index);
    markEntry(source, entries[index]!);
  }

  function beginNaming(index: number, alone: boolean) {
    if (entries[index]?.kind === 'dialogue') setNaming({ index, alone: alone || !speakerOf(entries[index]) });
  }

  function endNaming({ line, speaker = '' }: DialogueEntry, name?: string) {
    setNaming(undefined);
    if (name !== undefined && name !== speaker)
      inBackground(nameSpeaker(assetId, naming!.alone ? { line } : { speaker }, name));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const place = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: Infinity }[event.key];
    if (place !== undefined) {
      const index = clamp(place, 0, entries.length - 1);
      scrolledAt.current = -Infinity;
      choose(index);
      announce(`${speakerOf(entries[index]) ?? entries[index]!.kind}: ${wordsOf(entries[index]!)}`);
    } else if (event.key === 'Enter' || event.key === 'F2') beginNaming(current, event.shiftKey);
    else return;
    event.preventDefault();
  }

  function menuOf(index: number): MenuItem[] {
    if (entries[index]!.kind !== 'dialogue') return [];
    const speaker = speakerOf(entries[index]);
    return [
      ...(speaker
        ? [{ label: `Rename ${speaker}`, icon: UserPen, run: () => beginNaming(index, false) }]
        : []),
      { label: 'Change the speaker of this line', icon: Users, run: () => beginNaming(index, true) },
    ];
  }

  function speakerLine(entry: DialogueEntry, index: number) {
    if (naming?.index === index) {
      const label = naming.alone ? 'Speaker of this line' : 'Name of the speaker';
      return (
        <InlineField label={label} value={entry.speaker ?? ''} onDone={(name) => endNaming(entry, name)} />
      );
    }
    if (!entry.speaker || entry.speaker === speakerOf(entries[index - 1])) return null;
    return (
      <strong title="Double-click to rename" onDoubleClick={() => beginNaming(index, false)}>
        {entry.speaker}
      </strong>
    );
  }

  return (
    <div
      ref={scroller}
      className="scroller screenplay"
      role="application"
      aria-roledescription="screenplay"
      aria-label="Screenplay. Up and down arrows mark an entry; Enter renames its speaker, with Shift for this line only."
      tabIndex={0}
      data-first-focus
      onKeyDown={onKeyDown}
      onWheel={() => (scrolledAt.current = performance.now())}
      onPointerDown={() => (scrolledAt.current = performance.now())}
    >
      <div style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index]!;
          return (
            <RightClickMenu key={index} items={menuOf(index)}>
              <div
                ref={virtual.measureElement}
                data-index={index}
                className={`entry entry-${entry.kind}`}
                aria-current={index === current || undefined}
                style={{ top: start }}
                onClick={() => choose(index)}
              >
                <span className="faint numeric when">{sourceTimecode(media, entry.start)}</span>
                <p dir="auto">
                  {entry.kind === 'dialogue' && speakerLine(entry, index)}
                  <EntryWords entry={entry} />
                </p>
              </div>
            </RightClickMenu>
          );
        })}
      </div>
    </div>
  );
}
