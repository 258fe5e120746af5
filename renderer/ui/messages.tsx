import { Check, CircleAlert, X } from 'lucide-react';
import { create } from 'zustand';
import { failedWith } from '../bridge/calls.ts';
import { Button } from './button.tsx';

const SECONDS_SHOWN = 8;

interface Message {
  text: string;
  failure?: boolean;
  button?: { label: string; run: () => void };
}

const useMessages = create<{ shown: Message[]; spoken: string }>(() => ({ shown: [], spoken: '' }));

const dismiss = (message: Message) =>
  useMessages.setState(({ shown }) => ({ shown: shown.filter((other) => other !== message) }));

/** Shows a message in the corner. A failure stays until it is dismissed. */
export function tell(message: Message): void {
  useMessages.setState(({ shown }) => ({
    shown: [...shown.filter(({ text }) => text !== message.text).slice(-2), message],
  }));
  if (!message.failure) setTimeout(() => dismiss(message), SECONDS_SHOWN * 1000);
}

/** Tells a screen reader of something that others can see for themselves. */
export const announce = (spoken: string): void => useMessages.setState({ spoken });

/** Lets work that the user asked for go on by itself, and shows its failure if it has one. */
export function inBackground(work: Promise<unknown>): void {
  work.catch(
    (error: Error) => failedWith(error, 'cancelled') || tell({ text: error.message, failure: true }),
  );
}

export function Messages() {
  const { shown, spoken } = useMessages();
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      <p className="unseen">{spoken}</p>
      {shown.map((message) => (
        // A click here must not count as one outside an open dialog.
        <div key={message.text} className="toast row" onPointerDown={(event) => event.stopPropagation()}>
          {message.failure ? <CircleAlert className="danger" /> : <Check className="tinted tint-speech" />}
          <p className="grow selectable">{message.text}</p>
          {message.button && <Button onClick={message.button.run}>{message.button.label}</Button>}
          <Button
            look="quiet"
            className="icon"
            icon={X}
            aria-label="Dismiss"
            onClick={() => dismiss(message)}
          />
        </div>
      ))}
    </section>
  );
}
