import { AudioLines, ImageOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MediaInfo } from '../../main/base/media-info.ts';
import { mediaUrl } from '../bridge/calls.ts';

interface ThumbnailProps {
  assetId: number;
  /** Nothing is shown until this is known. */
  media?: MediaInfo;
  time: number;
  children?: ReactNode;
}

export function Thumbnail({ assetId, media, time, children }: ThumbnailProps) {
  const url = mediaUrl('thumbnail', assetId, { time });
  const [failedUrl, setFailedUrl] = useState<string>();
  let picture = <img src={url} alt="" draggable={false} decoding="async" onError={() => setFailedUrl(url)} />;
  if (!media?.video) picture = <AudioLines />;
  else if (failedUrl === url) picture = <ImageOff />;
  return (
    <div className="thumbnail">
      {media && picture}
      {children}
    </div>
  );
}
