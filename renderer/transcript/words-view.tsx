import { clsx } from 'clsx';
import { type KeyboardEvent, type MouseEvent, useRef, useState } from 'react';
import type { MediaInfo } from '../../main/base/media-info.ts';
import { frameAt, secondsAt } from '../../main/time/frames.ts';
import { rateOf, sourceTimecode } from '../../main/time/timecode.ts';
import { markedRange, seek, usePlayer } from '../player/player.ts';
import type { Source } from '../player/source.ts';
import { InlineField } from '../ui/inline-field.tsx';
import { announce, inBackground } from '../ui/messages.tsx';
import { clamp } from '../ui/numbers.ts';
import { TimedList } from '../ui/timed-list.tsx';
import { correctWord, markWords } from './edits.ts';
import { countBefore, type Paragraph, type Script, wordsWithin } from './script.ts';

const PARAGRAPH_HEIGHT = 66;

interface ParagraphProps {
  script: Script;
  paragraph: Paragraph;
  media: MediaInfo;
  /** These four are numbers of words. */
  spoken: number;
  markedFrom: number;
  markedTo: number;
  editing: number;
  onEdited: (index: number, text?: string) => void;
}

function ParagraphView(props: ParagraphProps) {
  const { script, paragraph, media, spoken, markedFrom, markedTo, editing, onEdited } = props;
  const { first, endExclusive, speaker } = paragraph;
  return (
    <div className="timed-row paragraph">
      <span className="faint numeric when" data-word={first}>
        {sourceTimecode(media, script.words[first]!.start)}
      </span>
      <p dir="auto">
        {speaker && <strong>{speaker}</strong>}
        {script.words.slice(first, endExclusive).map(({ text }, place) => {
          const index = first + place;
          const marked = index >= markedFrom && index < markedTo;
          return index === editing ? (
            <InlineField
              key={index}
              label="Correct the word"
              value={text.trim()}
              onDone={(typed) => onEdited(index, typed)}
            />
          ) : (
            <span key={index} data-word={index} className={clsx({ marked, opening: index === markedFrom })}>
              {text.startsWith(' ') && ' '}
              <span aria-current={index === spoken || undefined}>{text.trim()}</span>
            </span>
          );
        })}
      </p>
    </div>
  );
}

const wordUnder = ({ target }: MouseEvent): number | undefined => {
  const number = (target as HTMLElement).closest<HTMLElement>('[data-word]')?.dataset.word;
  return number === undefined ? undefined : Number(number);
};

/** The words of one file. What is selected here and what is marked in the player are one thing. */
export function WordsView({ source, script }: { source: Source; script: Script }) {
  const { words, paragraphs } = script;
  const { media } = source;
  const rate = rateOf(media);
  /** The word from which a selection is being extended, and the one that it has reached. */
  const selection = useRef({ anchor: 0, reached: 0, unsettled: false });
  const [editing, setEditing] = useState(-1);

  // A word is being spoken from the frame in which it starts.
  const spoken = usePlayer(
    ({ frame, deck }) =>
      countBefore(words, ({ start }) => frameAt(start, rate) <= (frame ?? deck?.wanted ?? 0)) - 1,
  );
  const marks = usePlayer((state) => state.marks);
  const wholeFile = marks.in === 0 && secondsAt(marks.out + 1, rate) > media.duration;
  const [markedFrom, markedTo] = wholeFile ? [0, 0] : wordsWithin(words, markedRange()!);
  const spokenParagraph = Math.max(0, countBefore(paragraphs, ({ first }) => first <= spoken) - 1);

  function goTo(index: number, extending: boolean) {
    if (!extending) selection.current.anchor = index;
    selection.current.reached = index;
    selection.current.unsettled = extending;
    if (extending) markWords(source, selectedWords(), { dragging: true });
    seek(frameAt(words[index]!.start, rate));
  }

  function selectedWords() {
    const { anchor, reached } = selection.current;
    return words.slice(Math.min(anchor, reached), Math.max(anchor, reached) + 1);
  }

  /** When the button or key is let go. */
  function settle() {
    if (selection.current.unsettled) markWords(source, selectedWords(), { dragging: false });
    selection.current.unsettled = false;
  }

  function onKeyDown(event: KeyboardEvent) {
    const { reached } = selection.current;
    // Several words may start within one frame, so the word last gone to counts while the playhead is still on it.
    const stayed = frameAt(words[reached]?.start ?? -1, rate) === usePlayer.getState().deck!.wanted;
    const here = stayed ? reached : spoken;
    if (!stayed) selection.current.anchor = Math.max(0, here);
    const place = {
      ArrowLeft: here - 1,
      ArrowRight: here + 1,
      ArrowUp: paragraphs[spokenParagraph - 1]?.first ?? 0,
      ArrowDown: paragraphs[spokenParagraph + 1]?.first ?? Infinity,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (place !== undefined) {
      const index = clamp(place, 0, words.length - 1);
      goTo(index, event.shiftKey);
      announce(words[index]!.text);
    } else if (event.key === 'Enter' || event.key === 'F2') setEditing(Math.max(0, here));
    else return;
    event.preventDefault();
  }

  function onEdited(index: number, text?: string) {
    setEditing(-1);
    if (text !== undefined && text !== words[index]!.text.trim())
      inBackground(correctWord(source, words[index]!, text));
  }

  return (
    <TimedList
      count={paragraphs.length}
      rowHeight={PARAGRAPH_HEIGHT}
      current={spokenParagraph}
      editing={editing >= 0}
      aria-roledescription="transcript"
      aria-label="Words. Arrow keys go by word, with Shift to select; Enter corrects."
      onKeyDown={onKeyDown}
      onKeyUp={settle}
      onPointerUp={settle}
      onPointerLeave={settle}
      onPointerDown={(event) => {
        const index = wordUnder(event);
        if (index !== undefined && event.button === 0) goTo(index, event.shiftKey);
      }}
      onPointerOver={(event) => {
        const index = wordUnder(event);
        const dragging = event.buttons === 1 && document.activeElement === event.currentTarget;
        if (dragging && index !== undefined && index !== selection.current.reached) goTo(index, true);
      }}
      onDoubleClick={(event) => setEditing(wordUnder(event) ?? -1)}
    >
      {(index) => (
        <ParagraphView
          paragraph={paragraphs[index]!}
          {...{ script, media, spoken, markedFrom, markedTo, editing, onEdited }}
        />
      )}
    </TimedList>
  );
}
