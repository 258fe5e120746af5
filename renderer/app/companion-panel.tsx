import { Tabs } from 'radix-ui';
import { ScreenplayPanel } from '../screenplay/screenplay-panel.tsx';
import { TranscriptPanel } from '../transcript/transcript-panel.tsx';

/** The panels that go with the player, one tab each. Guide and Ask belong here. */
const TABS = { Transcript: TranscriptPanel, Screenplay: ScreenplayPanel };

export function CompanionPanel() {
  return (
    <Tabs.Root asChild defaultValue="Transcript">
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
