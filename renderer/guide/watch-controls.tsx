import { useQuery } from '@tanstack/react-query';
import { AppWindow, Eye } from 'lucide-react';
import { desktop } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { closeDialog, Dialog } from '../ui/dialog.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty, Failed } from '../ui/states.tsx';
import { stopWatching, useWatch, watchWindow } from './watching.ts';

export function WatchDialog() {
  const { data, error, refetch } = useQuery({
    queryKey: ['windows'],
    queryFn: () => desktop('windowsToWatch', {}),
    gcTime: 0,
  });
  return (
    <Dialog title="Watch a window" footer={<Button onClick={closeDialog}>Cancel</Button>}>
      <p className="soft">
        Rushes follows your work in the one window that you pick, until you stop it. Its picture is read on
        this computer, and no frame is stored.
      </p>
      {error && <Failed title="Windows cannot be listed" message={error.message} retry={refetch} />}
      {!data && !error && <Empty title="Looking for windows…" />}
      {data?.length === 0 && <Empty icon={AppWindow} title="No other window is open" />}
      <div className="stack window-list">
        {data?.map((source) => (
          <Button
            key={source.id}
            icon={AppWindow}
            onClick={() => {
              closeDialog();
              inBackground(watchWindow(source));
            }}
          >
            <span className="clipped">{source.name}</span>
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

/** It is in sight for as long as a window is watched, whichever panel is open. */
export function WatchBadge() {
  const watched = useWatch((state) => state.watched);
  return (
    watched && (
      <div className="watch-badge row" role="status">
        <Eye />
        <span className="grow clipped">
          {watched.isReady ? 'Watching' : 'Starting to watch'} {watched.name}
        </span>
        <Button aria-label="Stop watching" onClick={stopWatching}>
          Stop
        </Button>
      </div>
    )
  );
}
