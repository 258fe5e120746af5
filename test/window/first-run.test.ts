import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { changeSettings } from '../../main/base/settings.ts';
import { findTool } from '../../main/media/tools.ts';
import { scratchFolders } from '../support/scratch.ts';
import { shapesFilm } from './support/footage.ts';
import { dropOnWindow, launch, resize } from './support/launch.ts';
import { panelsOf } from './support/panels.ts';
import { describeWindow, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();

describeWindow('a first run with no models', () => {
  test('shows their size and progress, and says what to do when the network fails', async () => {
    const folder = scratch();
    shapesFilm(join(folder, 'shapes.mov'), ['red circle']);
    const outage = join(scratch(), 'outage');
    // The ffmpeg that set-up installs lies in the cache, which is about to be swapped for an empty one.
    changeSettings({ ffmpeg: findTool('ffmpeg'), ffprobe: findTool('ffprobe') });
    const running = await launch({ RUSHES_CACHE: scratch(), RUSHES_TEST_OUTAGE: outage });
    onTestFinished(() => running.close());
    const { app, page } = running;
    const ui = panelsOf(page);
    await app.evaluate(
      (_, hub) => void (process.env.NODE_OPTIONS = `--require ${JSON.stringify(hub)}`),
      join(import.meta.dirname, 'support/failing-hub.cjs'),
    );
    await resize(running, 1280, 720);
    await expectText(page.getByRole('main')).toMatch(/The models, [\d.]+ GB in all, download once/);
    await expectAccessible(page, 'welcome-without-models');

    await dropOnWindow(running, [folder]);
    await expectText(ui.indexing).toMatch(/Downloading.*[1-5] MB of \d+ MB/s);
    await expectText(ui.cards).toContain('shapes.mov');
    await expectAccessible(page, 'downloading');

    writeFileSync(outage, '');
    await expectText(ui.indexing).toMatch(/Partly indexed.*Picture\s+No model/s);
    await ui.button(/problem/).click();
    await expectText(ui.dialog).toMatch(
      /could not be downloaded: the network is down.*Connect to the internet and retry/s,
    );
    await expectAccessible(page, 'no-network');
    await ui.press('Escape');
    await ui.search.fill('a red circle');
    await expectText(ui.results).toContain('Not indexed, for want of a model: picture');
  });
});
