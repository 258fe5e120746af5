import { useQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { Layers, Plus, Unplug } from 'lucide-react';
import { memo, type MouseEvent, useEffect, useState } from 'react';
import type { MediaInfo } from '../../main/base/media-info.ts';
import type { Reason } from '../../main/search/moment.ts';
import { lengthOf } from '../../main/time/ranges.ts';
import { sourceTimecode } from '../../main/time/timecode.ts';
import { call, mediaUrl } from '../bridge/calls.ts';
import { dragOut } from '../cut-list/drag-out.ts';
import { describeFormat, displayAspect } from '../player/source.ts';
import { KINDS } from '../ui/channels.ts';
import { inBackground } from '../ui/messages.tsx';
import { percent, shareAcross } from '../ui/numbers.ts';
import { Thumbnail } from '../ui/thumbnail.tsx';
import { formatLength, nameOf } from '../ui/words.ts';
import { type Item, twinsLabel } from './items.ts';
import { addItems } from './open-item.ts';
import { toggleTwins } from './results.ts';
import { usePlace } from './use-place.ts';

export const CARD_ASPECT = 16 / 9;
const SCRUB_STEPS = 16;
/** A longer range would be slow to decode, and the thumbnails kept by indexing are close enough together for it. */
const DECODED_SCRUB_SECONDS = 20;
/** A pointer that only passes over a card starts no decoding. */
const DWELL_MILLISECONDS = 100;

/** A time that shows what matched, away from the edges, where the shot before may linger. */
function posterTime(item: Item): number {
  const range = item.reasons.find(({ kind }) => kind === 'picture' || kind === 'text') ?? item.key ?? item;
  const [start, end] = [Math.max(item.start, range.start), Math.min(item.end, range.end)];
  return start + Math.min(2, Math.max(0, end - start) / 2);
}

/** Every step of a short range in one picture, of which one step's part is shown. */
function ScrubStrip({
  item: { assetId, start, end },
  media,
  step,
}: {
  item: Item;
  media: MediaInfo;
  step: number;
}) {
  const [stage, setStage] = useState<'waiting' | 'loading' | 'ready'>('waiting');
  useEffect(() => {
    const timer = setTimeout(() => setStage('loading'), DWELL_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  if (stage === 'waiting') return null;
  const objectViewBox = `inset(0 ${percent(1 - (step + 1) / SCRUB_STEPS)} 0 ${percent(step / SCRUB_STEPS)})`;
  // Fitted to the picture's shape, since any room beside it would show the neighbouring steps.
  const fitted = displayAspect(media) < CARD_ASPECT ? { width: 'auto' } : { height: 'auto' };
  return (
    <img
      className="scrub-strip"
      src={mediaUrl('filmstrip', assetId, { start, end, count: SCRUB_STEPS })}
      alt=""
      draggable={false}
      hidden={stage !== 'ready'}
      style={{ objectViewBox, ...fitted }}
      onLoad={() => setStage('ready')}
    />
  );
}

function Why({ reasons }: { reasons: Reason[] }) {
  const kinds = [...new Set(reasons.map(({ kind }) => kind))];
  const quoted = reasons.find(({ text }) => text);
  const text = quoted?.kind === 'speech' ? `“${quoted.text!.trim()}”` : quoted?.text;
  return (
    <div className="why" title={text}>
      {kinds.map((kind) => {
        const { icon: Icon, label } = KINDS[kind];
        return (
          <Icon
            key={kind}
            className={`tinted tint-${kind}`}
            role="img"
            aria-label={text && `${label}:`}
            aria-hidden={!text}
          />
        );
      })}
      <span className="clipped">{text ?? `${KINDS[kinds[0]!].label} matches`}</span>
    </div>
  );
}

function useMedia(assetId: number): MediaInfo | undefined {
  return useQuery({
    queryKey: ['media', assetId],
    queryFn: async () => (await call('footage', { assetId })).media,
  }).data;
}

interface CardProps {
  item: Item;
  selected: boolean;
  position: number;
  total: number;
  onChoose: (item: Item, how: 'play' | 'select') => void;
}

export const Card = memo(function Card({ item, selected, position, total, onChoose }: CardProps) {
  const { assetId, start, reasons, twins } = item;
  const { file, online } = usePlace(item)!;
  const media = useMedia(assetId);
  const [step, setStep] = useState<number>();
  const scrubbable = media?.video && !media.video.still;
  const scrubbed = step === undefined ? undefined : start + (step / SCRUB_STEPS) * lengthOf(item);
  const only = (act: () => void) => (event: MouseEvent) => {
    event.stopPropagation();
    act();
  };
  return (
    <div
      id={`result-${item.id}`}
      className={clsx('card', { offline: !online })}
      role="option"
      aria-selected={selected}
      aria-posinset={position}
      aria-setsize={total}
      onClick={() => onChoose(item, 'play')}
      onContextMenu={() => onChoose(item, 'select')}
      {...(online && dragOut(() => item, { whole: reasons.length === 0 }))}
    >
      <div
        onPointerMove={(event) => {
          if (scrubbable)
            setStep(
              Math.min(SCRUB_STEPS - 1, Math.floor(SCRUB_STEPS * shareAcross(event.currentTarget, event))),
            );
        }}
        onPointerLeave={() => setStep(undefined)}
      >
        <Thumbnail assetId={assetId} media={media} time={scrubbed ?? posterTime(item)}>
          {step !== undefined && online && lengthOf(item) <= DECODED_SCRUB_SECONDS && (
            <ScrubStrip item={item} media={media!} step={step} />
          )}
          {step !== undefined && (
            <span className="scrub-line" style={{ width: percent((step + 1) / SCRUB_STEPS) }} />
          )}
          {!online && (
            <span className="tag top left">
              <Unplug /> Offline
            </span>
          )}
          {twins && online && (
            <span className="tag top left" title={twinsLabel(twins)} onClick={only(() => toggleTwins(item))}>
              <Layers /> {twins.shown ? '−' : '+'}
              {twins.count} <span className="unseen">similar</span>
            </span>
          )}
          {media && !media.video?.still && (
            <span className="tag bottom left numeric">{sourceTimecode(media, scrubbed ?? start)}</span>
          )}
          <span className="tag bottom right numeric">
            {media?.video?.still ? 'Still' : formatLength(lengthOf(item))}
          </span>
          <span
            className="tag top right add"
            title="Add to the cut list"
            aria-hidden
            onClick={only(() => inBackground(addItems([item])))}
          >
            <Plus />
          </span>
        </Thumbnail>
      </div>
      <div className="name clipped" title={file}>
        {nameOf(file)}
      </div>
      {reasons.length > 0 ? (
        <Why reasons={reasons} />
      ) : (
        <div className="why">{media && describeFormat(media)}</div>
      )}
    </div>
  );
});
