import { useRef } from 'react';

interface InlineFieldProps {
  label: string;
  value: string;
  /** Called once: with the text on Enter or on leaving the field, and with nothing on Escape. */
  onDone: (text?: string) => void;
}

/** A text field that stands in for some text while that is edited, then gives the focus back. */
export function InlineField({ label, value, onDone }: InlineFieldProps) {
  const cancelled = useRef(false);
  return (
    <input
      className="field inline-field"
      aria-label={label}
      defaultValue={value}
      autoFocus
      onFocus={({ target }) => target.select()}
      onBlur={({ target }) => onDone(cancelled.current ? undefined : target.value.trim())}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onPointerDown={(event) => event.stopPropagation()}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (nativeEvent.isComposing || (key !== 'Enter' && key !== 'Escape')) return;
        cancelled.current = key === 'Escape';
        currentTarget.parentElement!.closest<HTMLElement>('[tabindex]')!.focus();
      }}
    />
  );
}
