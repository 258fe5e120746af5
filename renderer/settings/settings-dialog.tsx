import { Tabs } from 'radix-ui';
import { Dialog } from '../ui/dialog.tsx';
import { LanguageSettings } from './language-settings.tsx';
import { LibrarySettings } from './library-settings.tsx';
import { ModelSettings } from './model-settings.tsx';
import { SystemSettings } from './system-settings.tsx';

const PAGES = {
  Models: ModelSettings,
  Language: LanguageSettings,
  Library: LibrarySettings,
  System: SystemSettings,
};

export function SettingsDialog({ page = 'Models' }: { page?: keyof typeof PAGES }) {
  return (
    <Dialog title="Settings" className="settings">
      <Tabs.Root defaultValue={page}>
        <Tabs.List className="tabs" aria-label="Settings" data-first-focus>
          {Object.keys(PAGES).map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Object.entries(PAGES).map(([name, Page]) => (
          <Tabs.Content key={name} value={name}>
            <Page />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Dialog>
  );
}
