import { QueryClientProvider } from '@tanstack/react-query';
import { Clapperboard, Keyboard, Settings } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import { CutListPanel } from '../cut-list/cut-list-panel.tsx';
import { useCutList } from '../cut-list/cut-list.ts';
import { useGuide } from '../guide/guide.ts';
import { SmallGuide } from '../guide/small-guide.tsx';
import { WatchBadge } from '../guide/watch-controls.tsx';
import { LibraryPanel } from '../library/library-panel.tsx';
import { useLibrary } from '../library/library.ts';
import { UnusableLibrary, Welcome } from '../library/welcome.tsx';
import { PlayerPanel } from '../player/player-panel.tsx';
import { ResultsPanel } from '../results/results-panel.tsx';
import { ChannelChoice, FilterButton } from '../search/filter-controls.tsx';
import { SearchBox } from '../search/search-box.tsx';
import { DialogOutlet } from '../ui/dialog.tsx';
import { Messages } from '../ui/messages.tsx';
import { ActionButton } from './action-button.tsx';
import { CompanionPanel } from './companion-panel.tsx';
import { companionPanel } from './companion-room.ts';
import { DropZone } from './drop-zone.tsx';
import { queries } from './queries.ts';
import { Split } from './split.tsx';

const finding = (
  <Split
    name="finding"
    orientation="vertical"
    parts={[
      { label: 'results', minSize: 200, content: <ResultsPanel /> },
      { label: 'cut list', minSize: 112, defaultSize: '30%', content: <CutListPanel /> },
    ]}
  />
);

const viewing = (
  <Split
    name="viewing"
    orientation="vertical"
    parts={[
      { label: 'player', minSize: 340, content: <PlayerPanel /> },
      {
        label: 'transcript',
        minSize: 112,
        defaultSize: '30%',
        panelRef: companionPanel,
        content: <CompanionPanel />,
      },
    ]}
  />
);

const panels = (
  <Split
    name="columns"
    orientation="horizontal"
    parts={[
      {
        label: 'library',
        minSize: 170,
        defaultSize: 212,
        groupResizeBehavior: 'preserve-pixel-size',
        content: <LibraryPanel />,
      },
      { label: 'results and cut list', minSize: 400, content: finding },
      { label: 'player and transcript', minSize: 440, defaultSize: '38%', content: viewing },
    ]}
  />
);

export function App() {
  const unusable = useLibrary((library) => library.failure);
  const fresh = useLibrary(({ status }) => status?.sources.length === 0);
  const hasClips = useCutList(({ lists }) => lists.length > 0);
  const hasTutorials = useGuide(({ shelf }) => shelf.length > 0);
  let content = panels;
  if (unusable) content = <UnusableLibrary message={unusable} />;
  else if (fresh && !hasClips && !hasTutorials) content = <Welcome />;
  return (
    <QueryClientProvider client={queries}>
      <Tooltip.Provider delayDuration={500} disableHoverableContent>
        <div className="app">
          <header className="top-bar">
            <h1 className="row">
              <Clapperboard /> Rushes
            </h1>
            {content === panels && (
              <div className="row">
                <SearchBox />
                <ChannelChoice />
                <FilterButton />
              </div>
            )}
            <div className="tools">
              <WatchBadge />
              <ActionButton action="shortcuts" icon={Keyboard} />
              <ActionButton action="settings" label="Settings" icon={Settings} />
            </div>
          </header>
          <main>{content}</main>
        </div>
        <DialogOutlet />
        <Messages />
        <SmallGuide />
        <DropZone />
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
