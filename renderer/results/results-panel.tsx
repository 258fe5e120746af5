import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Film, Folder, ListPlus, Rows3, SearchX, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import type { SearchResult } from '../../main/search/moment.ts';
import { ActionButton } from '../app/action-button.tsx';
import { perform } from '../app/perform.ts';
import { useRemembered } from '../app/session.ts';
import { call } from '../bridge/calls.ts';
import { useLibrary } from '../library/library.ts';
import { changeFilters, countFilters } from '../search/filters.tsx';
import { ask, isAsking, type Question, searchAgain, useSearch } from '../search/search.ts';
import { Button } from '../ui/button.tsx';
import { TaskProgress } from '../ui/progress.tsx';
import { Empty, Failed, Notice } from '../ui/states.tsx';
import { counted, nameOf } from '../ui/words.ts';
import { DeepReading } from './deep-reading.tsx';
import { Grid } from './grid.tsx';
import { arrange, type Section, toItem } from './items.ts';
import { toggleTwins, useResults } from './results.ts';

const isNarrowed = ({ filters, channels }: Question) =>
  countFilters(filters) > 0 || Boolean(filters.in ?? channels);

const searchEverything = (
  <Button onClick={() => ask({ filters: {}, channels: undefined })}>Look in everything</Button>
);

function Frame({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  const folder = useSearch((search) => search.filters.in?.[0]);
  return (
    <>
      <div className="bar">
        <h2 className="fixed numeric" aria-live="polite">
          {title}
        </h2>
        {folder && (
          <Button
            className="scope"
            icon={Folder}
            title={folder}
            aria-label={`Look beyond ${nameOf(folder)}`}
            onClick={() => changeFilters({ in: undefined })}
          >
            <span className="clipped">{nameOf(folder)}</span>
            <X />
          </Button>
        )}
        <span className="grow" />
        <div className="tools">{tools}</div>
      </div>
      {children}
    </>
  );
}

function Cards({ label, sections, identity }: { label: string; sections: Section[]; identity: unknown }) {
  useEffect(() => {
    useResults.setState({ shown: sections.flatMap(({ items }) => items) });
    return () => useResults.setState({ shown: [] });
  }, [sections]);
  return <Grid label={label} sections={sections} identity={identity} onToggleTwins={toggleTwins} />;
}

function Browsing() {
  const filters = useSearch((search) => search.filters);
  const narrowed = useSearch(isNarrowed);
  const working = useLibrary((library) => library.progress !== undefined);
  // Tutorials count among the library's files, but are not browsed with the footage.
  const hasTutorials = useLibrary((library) => library.status!.assets > 0);
  const { data, error, refetch } = useQuery({
    queryKey: ['library', 'browse', filters],
    queryFn: async () => (await call('browse', { filters })).assets,
    placeholderData: keepPreviousData,
  });
  const sections = useMemo(() => {
    const items = (data ?? []).map(({ id, file, online, media }) =>
      toItem({ assetId: id, file, online, start: 0, end: media.duration, reasons: [] }),
    );
    return [{ items }];
  }, [data]);

  let content = <Cards label="Files" sections={sections} identity={filters} />;
  if (error) content = <Failed title="The files cannot be listed" message={error.message} retry={refetch} />;
  else if (!data) content = <Empty title="Opening the library…" />;
  else if (data.length === 0 && narrowed) {
    content = <Empty icon={SearchX} title="No file here passes the filters" buttons={searchEverything} />;
  } else if (data.length === 0 && working) content = <Empty title="Looking for footage…" />;
  else if (data.length === 0) {
    const add = <Button onClick={() => perform('addFolder')}>Add a folder…</Button>;
    content = (
      <Empty icon={Film} title="No footage was found" buttons={add}>
        {hasTutorials
          ? 'Tutorials are kept apart, in the Guide tab. Your own footage will appear here.'
          : 'The folders in the library hold no video, sound or stills that can be read. Whatever is copied into them will appear here.'}
      </Empty>
    );
  }
  return <Frame title={data ? counted(data.length, 'file') : 'Files'}>{content}</Frame>;
}

function NothingFound({ question, buttons }: { question: Question; buttons: ReactNode }) {
  const indexing = useLibrary((library) => library.progress !== undefined);
  const paused = useLibrary(
    ({ status }) => status!.paused && status!.channels.some(({ done, total }) => done < total),
  );
  let advice = 'Try other words, or fewer of them. Put speech in quotation marks to find it word for word.';
  if (paused) advice = 'Some footage has not been looked at yet. Resume indexing to search all of it.';
  else if (indexing) advice = 'Indexing is still under way. Matches will appear here as they are found.';
  return (
    <Empty
      icon={SearchX}
      title={question.example ? 'Nothing looks like that' : 'Nothing matches'}
      buttons={buttons}
    >
      {advice}
    </Empty>
  );
}

/** A model that a better answer needs is fetched while the quick answer stays on screen. */
function Preparing() {
  const progress = useSearch((search) => search.progress);
  return (
    progress && (
      <div className="notice preparing">
        <TaskProgress progress={progress} />
      </div>
    )
  );
}

function Answer({ question, result }: { question: Question; result: SearchResult }) {
  const groupByFile = useRemembered((state) => state.groupByFile);
  const showWeaker = useResults((view) => view.showWeaker);
  const unfolded = useResults((view) => view.unfolded);
  const sections = useMemo(
    () => arrange(result, { groupByFile, showWeaker, unfolded }),
    [result, groupByFile, showWeaker, unfolded],
  );
  const { moments, weaker, notes } = result;
  const weakerButton = (look?: 'quiet') =>
    weaker.length > 0 && (
      <Button
        look={look}
        aria-expanded={showWeaker}
        onClick={() => useResults.setState({ showWeaker: !showWeaker })}
      >
        {showWeaker ? 'Hide' : 'Show'} {counted(weaker.length, 'weaker result')}
      </Button>
    );
  const tools = sections.length > 0 && (
    <>
      {weakerButton('quiet')}
      <ActionButton action="toggleGrouping" icon={Rows3} aria-pressed={groupByFile} />
      <ActionButton action="addAllToCut" icon={ListPlus} />
    </>
  );
  return (
    <Frame
      title={moments.length > 0 ? counted(moments.length, 'match', 'matches') : 'No matches'}
      tools={tools}
    >
      <DeepReading result={result} />
      <Preparing />
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {sections.length > 0 ? (
        <Cards label="Results" sections={sections} identity={question} />
      ) : (
        <NothingFound
          question={question}
          buttons={
            <>
              {weakerButton()}
              {isNarrowed(question) && searchEverything}
            </>
          }
        />
      )}
    </Frame>
  );
}

function Searching() {
  const answer = useSearch((search) => search.answer);
  const failure = useSearch((search) => search.failure);
  const progress = useSearch((search) => search.progress);
  if (answer && !failure) return <Answer {...answer} />;
  let content = <Empty title="Searching…" />;
  if (failure) content = <Failed title="The search failed" message={failure} retry={searchAgain} />;
  else if (progress) {
    content = (
      <div className="empty">
        <strong>Getting ready to search</strong>
        <p>This happens only once.</p>
        <TaskProgress progress={progress} />
      </div>
    );
  }
  return <Frame title="Results">{content}</Frame>;
}

export function ResultsPanel() {
  const asking = useSearch(isAsking);
  return (
    <section id="results" className="panel" aria-label="Results" tabIndex={-1}>
      {asking ? <Searching /> : <Browsing />}
    </section>
  );
}
