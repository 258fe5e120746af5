import { useQuery } from '@tanstack/react-query';
import { AudioLines, ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MediaInfo } from '../../main/base/media-info.ts';
import { call } from '../bridge/calls.ts';

const KEPT_MILLISECONDS = 30_000;

/**
 * A small picture's URL. It is asked for by a call, because a call can be cancelled and an image's request cannot:
 * in footage that is not indexed yet, every card that had been scrolled past would be decoded before those in view.
 */
export function useThumbnail(assetId: number, time: number, enabled = true) {
  return useQuery({
    queryKey: ['thumbnail', assetId, time],
    queryFn: async ({ signal }) =>
      `data:image/jpeg;base64,${(await call('thumbnail', { assetId, time }, { signal })).toBase64()}`,
    placeholderData: (last, query) => (query?.queryKey[1] === assetId ? last : undefined),
    gcTime: KEPT_MILLISECONDS,
    enabled,
  });
}

interface ThumbnailProps {
  assetId: number;
  /** Until this is known, the file is taken to have a picture. */
  media?: MediaInfo;
  time: number;
  children?: ReactNode;
}

export function Thumbnail({ assetId, media, time, children }: ThumbnailProps) {
  const soundOnly = media !== undefined && !media.video;
  const { data: url, isError } = useThumbnail(assetId, time, !soundOnly);
  let picture = url && <img src={url} alt="" draggable={false} />;
  if (soundOnly) picture = <AudioLines />;
  else if (isError && media) picture = <ImageOff />;
  return (
    <div className="thumbnail">
      {picture}
      {children}
    </div>
  );
}
