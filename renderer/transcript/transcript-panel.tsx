import { useQuery } from '@tanstack/react-query';
import { Hourglass, MessageSquare, MessageSquareOff, VolumeX } from 'lucide-react';
import { call, failedWith } from '../bridge/calls.ts';
import { retry, useLibrary } from '../library/library.ts';
import { usePlayer } from '../player/player.ts';
import type { Source } from '../player/source.ts';
import { inBackground } from '../ui/messages.tsx';
import { Empty, Failed } from '../ui/states.tsx';
import { transcriptKey } from './edits.ts';
import { scriptOf, type Transcript } from './script.ts';
import { WordsView } from './words-view.tsx';

function NoWords({ source, state }: { source: Source; state: Transcript['state'] }) {
  const { paused, problems, channels } = useLibrary((library) => library.status!);
  const lacking = channels.find(({ channel }) => channel === 'speech')!.lacking;
  const failure = problems.find(({ path, channel }) => path === source.path && channel === 'speech');
  if (source.media.audio.length === 0) return <Empty icon={VolumeX} title="This file has no sound" />;
  if (state === 'done') return <Empty icon={MessageSquareOff} title="No speech was heard in this file" />;
  const reason = failure?.reason ?? lacking;
  if (reason)
    return (
      <Failed
        title="It could not be transcribed"
        message={reason}
        retry={() => inBackground(retry([source.path]))}
      />
    );
  let wait = 'It is next in line, and its words will appear here.';
  if (paused) wait = 'Resume indexing to have it done next.';
  if (!source.online) wait = 'It will be done when its drive is back.';
  return (
    <Empty icon={Hourglass} title="Not transcribed yet">
      {wait}
    </Empty>
  );
}

function Transcribed({ source }: { source: Source }) {
  const { data, error, refetch } = useQuery({
    queryKey: transcriptKey(source.assetId),
    queryFn: () => call('transcript', { file: source.assetId }),
    select: scriptOf,
  });
  if (failedWith(error, 'not-found'))
    return <Empty icon={MessageSquareOff} title="This file is no longer in the library" />;
  if (error) return <Failed title="The transcript cannot be read" message={error.message} retry={refetch} />;
  if (!data) return <Empty title="Reading the transcript…" />;
  return data.words.length > 0 ? (
    <WordsView source={source} script={data} />
  ) : (
    <NoWords source={source} state={data.state} />
  );
}

export function TranscriptPanel() {
  const source = usePlayer((state) => state.deck?.source);
  return source ? (
    <Transcribed key={source.assetId} source={source} />
  ) : (
    <Empty icon={MessageSquare} title="No transcript">
      The words of the file in the player appear here. Select some to make a clip of them.
    </Empty>
  );
}
