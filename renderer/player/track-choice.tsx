import { Check, MessageSquare, Volume2 } from 'lucide-react';
import type { AudioStream } from '../../main/base/media-info.ts';
import type { Listening } from '../../main/media/monitor-sound.ts';
import { call } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { Menu, type MenuItem } from '../ui/menu.tsx';
import { inBackground, tell } from '../ui/messages.tsx';
import { nameOf } from '../ui/words.ts';
import type { Deck } from './deck.ts';
import { listenTo } from './player.ts';

function choicesOf(audio: AudioStream[]): (Listening & { label: string })[] {
  const tracks = audio.flatMap(({ channels }, track) => {
    const label = `Track ${track + 1}`;
    const parts = Array.from({ length: channels > 1 ? channels : 0 }, (_, channel) => ({
      label: `${label}, ${channels === 2 ? ['left', 'right'][channel] : `channel ${channel + 1}`}`,
      track,
      channel,
    }));
    return [{ label, track }, ...parts];
  });
  return audio.length > 1 ? [{ label: 'All tracks' }, ...tracks] : tracks;
}

export function TrackChoice({ deck: { source, listening } }: { deck: Deck }) {
  const choices = choicesOf(source.media.audio);
  if (choices.length < 2) return null;
  const current = choices.find(
    ({ track, channel }) => track === listening.track && channel === listening.channel,
  )!;
  const items: MenuItem[] = choices.map(({ label, ...choice }) => ({
    label,
    icon: label === current.label ? Check : undefined,
    run: () => listenTo(choice),
  }));
  const transcribe = async (choice: Listening) => {
    const [track, channel] = [choice.track, choice.channel].map((number) =>
      number === undefined ? undefined : number + 1,
    );
    await call('chooseAudio', { file: source.assetId, track, channel });
    tell({ text: `${nameOf(source.path)} will be transcribed again. Your corrections are kept.` });
  };
  items.push({
    label:
      listening.track === undefined
        ? 'Transcribe from the best track'
        : `Transcribe from ${current.label.toLowerCase()}`,
    icon: MessageSquare,
    startsGroup: true,
    run: () => inBackground(transcribe(listening)),
  });
  return (
    <Menu items={items}>
      <Button look="quiet" icon={Volume2} aria-label={`Audio: ${current.label}`}>
        {current.label}
      </Button>
    </Menu>
  );
}
