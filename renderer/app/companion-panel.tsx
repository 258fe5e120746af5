import { Tabs } from 'radix-ui';
import { create } from 'zustand';
import { AskPanel } from '../ask/ask-panel.tsx';
import { GuidePanel } from '../guide/guide-panel.tsx';
import { ScreenplayPanel } from '../screenplay/screenplay-panel.tsx';
import { TranscriptPanel } from '../transcript/transcript-panel.tsx';
import { useRoom } from './companion-room.ts';

/** The panels that go with the player, one tab each. */
const TABS = { Transcript: TranscriptPanel, Screenplay: ScreenplayPanel, Guide: GuidePanel, Ask: AskPanel };
export type Tab = keyof typeof TABS;

const useTab = create<{ tab: Tab }>(() => ({ tab: 'Transcript' }));

export const showTab = (tab: Tab): void => useTab.setState({ tab });

export function CompanionPanel() {
  const { tab } = useTab();
  useRoom(tab !== 'Transcript');
  return (
    <Tabs.Root asChild value={tab} onValueChange={(name) => showTab(name as Tab)}>
      <section id="companion" tabIndex={-1} className="panel companion" aria-label="Beside the player">
        <Tabs.List className="bar tabs" aria-label="Beside the player">
          {Object.keys(TABS).map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Object.entries(TABS).map(([name, Content]) => (
          <Tabs.Content key={name} value={name} tabIndex={-1}>
            <Content />
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}
