import { Maximize2, Volume2, VolumeX } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { framesOf } from '../../main/time/frames.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { call } from '../bridge/calls.ts';
import { Deck } from '../player/deck.ts';
import { open } from '../player/player.ts';
import { firstListening } from '../player/source.ts';
import { Button } from '../ui/button.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Thumbnail } from '../ui/thumbnail.tsx';
import type { Tutorial } from './guide.ts';

interface StepClipProps {
  assetId: number;
  media: Tutorial['media'];
  start: number;
  end: number;
}

/** A step's seconds of the tutorial, over and over. It is silent until the user asks for its sound. */
export function StepClip({ assetId, media, start, end }: StepClipProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [video, setVideo] = useState<HTMLVideoElement>();
  const [muted, setMuted] = useState(true);
  useEffect(() => {
    let [deck, isWanted]: [Deck | undefined, boolean] = [undefined, true];
    async function play() {
      const source = { ...(await call('footage', { assetId })), assetId };
      if (!isWanted || !source.online) return;
      const frames = framesOf({ start, end }, rateOf(source.media));
      const own = (deck = new Deck(source, firstListening(source.media), frames.in));
      own.video.muted = true;
      own.onFrame = (frame) => {
        if (frame >= frames.out - 1 && frame > frames.in) own.seek(frames.in);
        else if (own.video.paused) own.play(1);
      };
      holder.current!.append(own.video);
      setVideo(own.video);
    }
    // The still stays in sight if the recording cannot be played.
    play().catch(() => {});
    return () => {
      isWanted = false;
      deck?.close();
      deck?.video.remove();
    };
  }, [assetId, start, end]);
  useEffect(() => {
    if (video) Object.assign(video, { muted });
  }, [video, muted]);
  return (
    <Thumbnail assetId={assetId} media={media} time={start}>
      <div className="step-clip" ref={holder} />
      <Button
        className="icon clip-enlarge"
        icon={Maximize2}
        aria-label="Open the clip in the player"
        onClick={() => inBackground(open({ assetId, range: { start, end } }, { play: true }))}
      />
      <Button
        className="icon clip-sound"
        icon={muted ? VolumeX : Volume2}
        aria-label="Sound of the clip"
        aria-pressed={!muted}
        onClick={() => setMuted(!muted)}
      />
    </Thumbnail>
  );
}
