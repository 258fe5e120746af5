import { clsx } from 'clsx';
import { AudioLines, type LucideIcon, Music, Type, UserPen, Users } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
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
import { TimedList } from '../ui/timed-list.tsx';
import { markEntry, nameSpeaker, wordsOf } from './actions.ts';

const ENTRY_HEIGHT = 40;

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
  const [chosen, setChosen] = useState(-1);
  const [naming, setNaming] = useState<Naming>();

  // Several entries may start in one frame, so the chosen one counts while the playhead is still there.
  const current = usePlayer(({ deck }) => {
    const playhead = deck?.wanted ?? 0;
    if (entries[chosen] && frameAt(entries[chosen].start, rate) === playhead) return chosen;
    return Math.max(0, countBefore(entries, ({ start }) => frameAt(start, rate) <= playhead) - 1);
  });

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
    const place = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: Infinity }[event.key];
    if (place !== undefined) {
      const index = clamp(place, 0, entries.length - 1);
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
    <TimedList
      count={entries.length}
      rowHeight={ENTRY_HEIGHT}
      current={current}
      editing={naming !== undefined}
      className="screenplay"
      aria-roledescription="screenplay"
      aria-label="Screenplay. Up and down arrows mark an entry; Enter renames its speaker, with Shift for this line only."
      onKeyDown={onKeyDown}
    >
      {(index) => {
        const entry = entries[index]!;
        return (
          <RightClickMenu items={menuOf(index)}>
            <div
              className={`timed-row entry-${entry.kind}`}
              aria-current={index === current || undefined}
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
      }}
    </TimedList>
  );
}
