import { ListPlus, Rows3, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { SearchResult } from '../../main/search/moment.ts';
import { ActionButton } from '../app/action-button.tsx';
import { useRemembered } from '../app/session.ts';
import { useLibrary } from '../library/library.ts';
import { isNarrowed } from '../search/filters.ts';
import { type Question, searchAgain, useSearch } from '../search/search.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { Button } from '../ui/button.tsx';
import { KINDS } from '../ui/channels.ts';
import { showDialog } from '../ui/dialog.tsx';
import { TaskProgress } from '../ui/progress.tsx';
import { Empty, Failed, Notice } from '../ui/states.tsx';
import { counted } from '../ui/words.ts';
import { DeepReading } from './deep-reading.tsx';
import { Frame, lookEverywhere } from './frame.tsx';
import { Grid } from './grid.tsx';
import { arrange } from './items.ts';
import { useResults } from './results.ts';

const languageSettings = (
  <Button onClick={() => showDialog(<SettingsDialog page="Language" />)}>Settings…</Button>
);

function NothingFound({ question, buttons }: { question: Question; buttons: ReactNode }) {
  const indexing = useLibrary((library) => library.progress !== undefined);
  const { paused, channels } = useLibrary((library) => library.status!);
  const unfinished = channels.filter(({ done, total }) => done < total);
  const lacking = unfinished
    .filter((each) => each.lacking)
    .map(({ channel }) => KINDS[channel].label.toLowerCase());
  let advice = 'Try other words, or fewer of them. Put speech in quotation marks to find it word for word.';
  if (paused && unfinished.length > 0)
    advice = 'Some footage has not been looked at yet. Resume indexing to search all of it.';
  else if (indexing) advice = 'Indexing is still under way. Matches will appear here as they are found.';
  else if (lacking.length > 0)
    advice = `Not indexed, for want of a model: ${lacking.join(', ')}. The library panel’s problems say why.`;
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
        <Notice key={note} button={note.includes('language model') && languageSettings}>
          {note}
        </Notice>
      ))}
      {sections.length > 0 ? (
        <Grid label="Results" sections={sections} identity={question} />
      ) : (
        <NothingFound
          question={question}
          buttons={
            <>
              {weakerButton()}
              {isNarrowed(question) && lookEverywhere}
            </>
          }
        />
      )}
    </Frame>
  );
}

export function Searching() {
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
