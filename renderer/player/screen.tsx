import { AudioLines, Unplug } from 'lucide-react';
import { useCallback } from 'react';
import { mediaUrl } from '../bridge/calls.ts';
import { relink } from '../library/library.ts';
import { Button } from '../ui/button.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty, Failed } from '../ui/states.tsx';
import { type Deck, isPlayable } from './deck.ts';
import { reopen, togglePlay, usePlayer } from './player.ts';

function Cover({ deck: { source } }: { deck: Deck }) {
  const failure = usePlayer((state) => state.failure);
  const loading = usePlayer((state) => state.frame === undefined);
  if (failure)
    return (
      <Failed title="This file cannot be played" message={failure} retry={() => inBackground(reopen())} />
    );
  if (!source.online) {
    const button = <Button onClick={() => inBackground(relink().then(reopen))}>Relink…</Button>;
    return (
      <Empty icon={Unplug} title="This file is offline" buttons={button}>
        It was at {source.path}. Connect its drive, or show Rushes where it is now.
      </Empty>
    );
  }
  if (!source.media.video) return <Empty icon={AudioLines} title="Sound only" />;
  return loading && <span className="unseen">Loading</span>;
}

/** The picture. Until a file's first frame has been decoded, its thumbnail stands in. */
export function Screen({ deck }: { deck: Deck }) {
  const { assetId, media, online } = deck.source;
  const waiting = usePlayer((state) => state.frame === undefined);
  const start = usePlayer((state) => state.cue?.range.start ?? 0);
  const holdVideo = useCallback(
    (holder: HTMLDivElement) => {
      holder.append(deck.video);
      return () => deck.video.remove();
    },
    [deck],
  );
  const standIn = mediaUrl(online && media.video?.still ? 'frame' : 'thumbnail', assetId, { time: start });
  return (
    <div className="screen">
      <div ref={holdVideo} onClick={togglePlay} />
      {media.video && (waiting || !isPlayable(deck.source)) && (
        <div className="stand-in" style={{ backgroundImage: `url("${standIn}")` }} />
      )}
      <Cover deck={deck} />
    </div>
  );
}
