import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Film, SearchX } from 'lucide-react';
import { useMemo } from 'react';
import { perform } from '../app/perform.ts';
import { call } from '../bridge/calls.ts';
import { useGuide } from '../guide/guide.ts';
import { useLibrary } from '../library/library.ts';
import { isNarrowed } from '../search/filters.ts';
import { useSearch } from '../search/search.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Failed } from '../ui/states.tsx';
import { counted } from '../ui/words.ts';
import { Frame, lookEverywhere } from './frame.tsx';
import { Grid } from './grid.tsx';
import { wholeFile } from './items.ts';

export function Browsing() {
  const filters = useSearch((search) => search.filters);
  const narrowed = useSearch(isNarrowed);
  const working = useLibrary((library) => library.progress !== undefined);
  const hasTutorials = useGuide(({ shelf }) => shelf.length > 0);
  const { data, error, refetch } = useQuery({
    queryKey: ['library', 'fileList', filters],
    queryFn: () => call('fileList', { filters }),
    placeholderData: keepPreviousData,
  });
  const sections = useMemo(() => {
    const paths = data?.paths.split('\0');
    const files = Array.from(data?.assetIds ?? [], (id, n) => wholeFile(id, paths![n]!, data!.durations[n]!));
    return [{ items: files }];
  }, [data]);

  const count = data?.assetIds.length;
  let content = <Grid label="Files" sections={sections} identity={filters} />;
  if (error) content = <Failed title="The files cannot be listed" message={error.message} retry={refetch} />;
  else if (!data) content = <Empty title="Opening the library…" />;
  else if (count === 0 && narrowed) {
    content = <Empty icon={SearchX} title="No file here passes the filters" buttons={lookEverywhere} />;
  } else if (count === 0 && working) content = <Empty title="Looking for footage…" />;
  else if (count === 0) {
    const add = <Button onClick={() => perform('addFolder')}>Add a folder…</Button>;
    content = (
      <Empty icon={Film} title="No footage was found" buttons={add}>
        {hasTutorials
          ? 'Tutorials are kept apart, in the Guide tab. Your own footage will appear here.'
          : 'The folders in the library hold no video, sound or stills that can be read. Whatever is copied into them will appear here.'}
      </Empty>
    );
  }
  return <Frame title={count === undefined ? 'Files' : counted(count, 'file')}>{content}</Frame>;
}
