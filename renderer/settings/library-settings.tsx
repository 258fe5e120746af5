import { useQuery } from '@tanstack/react-query';
import prettyBytes from 'pretty-bytes';
import { session } from '../app/session.ts';
import { call } from '../bridge/calls.ts';
import { chooseLibrary, openDefaultLibrary } from '../library/library.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Line } from '../ui/form.tsx';
import { inBackground } from '../ui/messages.tsx';
import { REVEAL, reveal } from '../ui/reveal.ts';
import { ArchiveSettings } from './archive-settings.tsx';

const PARTS = [
  ['library', 'Library size', 'The index, thumbnails, cut lists, and clips that were dragged out.'],
  ['cache', 'Models size', 'Downloads, and what is built from them. Shared by all libraries.'],
] as const;

export function LibrarySettings() {
  const { data, error } = useQuery({
    queryKey: ['diskUse'],
    queryFn: () => call('diskUse', {}),
    staleTime: 0,
  });
  return (
    <div className="form">
      <Line
        label="Location"
        hint="Choose a folder that holds a library, or an empty one to begin another. Nothing is moved."
      >
        <span className="path grow clipped" title={session.libraryFolder}>
          {session.libraryFolder}
        </span>
        {!session.libraryIsDefault && (
          <Button onClick={() => inBackground(openDefaultLibrary())}>Reset</Button>
        )}
        <Button onClick={() => inBackground(chooseLibrary())}>Choose…</Button>
      </Line>
      {PARTS.map(([part, label, hint]) => (
        <Line key={part} label={label} hint={hint}>
          <span className="numeric">
            {data ? prettyBytes(data[part].bytes) : error ? 'Unknown' : 'Measuring…'}
          </span>
          <IconButton {...REVEAL} disabled={!data} onClick={() => reveal(data![part].folder)} />
        </Line>
      ))}
      <ArchiveSettings />
    </div>
  );
}
