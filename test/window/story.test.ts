import { expect, onTestFinished, test } from 'vitest';
import { changeSettings } from '../../main/base/settings.ts';
import { choosing } from '../support/deep-reader.ts';
import { scratchFolders } from '../support/scratch.ts';
import { DINNER, recordScript } from '../support/scripted-scene.ts';
import { scriptedServer } from '../support/scripted-server.ts';
import { answerDialogsWith, launch, resize } from './support/launch.ts';
import { panelsOf } from './support/panels.ts';
import { describeWindow, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();

describeWindow('story search', () => {
  test('the player marks a moment’s key, and a deep search replaces the results and says why', async () => {
    const folder = scratch();
    recordScript(folder, 'dinner', DINNER);
    await using server = await scriptedServer(
      choosing({ first: 'So how was', key: 'You were never', last: 'I need some air' }),
    );
    changeSettings({ languageModel: server.choice });
    const running = await launch();
    onTestFinished(() => running.close());
    const { page } = running;
    const ui = panelsOf(page);
    await resize(running, 1280, 720);
    await answerDialogsWith(running, folder);
    await ui.button('Choose a folder…').click();

    await ui.search.fill('Why isn’t Charles there?');
    await ui.matches.filter({ hasText: 'missed the last ferry' }).click();
    await ui.player.getByRole('img', { name: 'Key line' }).waitFor();
    await ui.press('k', 'Shift+K');
    await expectText(ui.timecode).toMatch(/^00:00:08:20$/);
    expect(server.asked).toEqual([]);

    await ui.search.fill('Where does the marriage crack?');
    await ui.press('Ctrl+Enter');
    await ui.results.getByText('The ticket shows that Tom never left town').waitFor();
    await expectText(ui.matches).toMatch(/You were never in Lisbon/);
    await ui.matches.click();
    await ui.press('k');
    await expectAccessible(page, 'deep-search');
  });
});
