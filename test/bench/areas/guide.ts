import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { lineOfCue } from '../../../main/indexing/cue-lines.ts';
import { speechStage } from '../../../main/indexing/speech-stage.ts';
import { probe } from '../../../main/media/probe.ts';
import { toBytes } from '../../../native-models/vectors.ts';
import { openEditor, recordTutorial, TASK } from '../../support/editor-tutorial.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { put } from '../../support/library.ts';
import { desktopProblem, VirtualDesktop } from '../../support/virtual-desktop.ts';
import { rushesJson } from '../../support/command-line.ts';
import { type Benchmark, type Figure, secondsTaken } from '../benchmark.ts';

const [TUTORIALS, LINES, LINE_SECONDS] = [200, 100, 6];
const VERBS = 'Click Drag Select Open Add Trim Move Adjust'.split(' ');

/** A made-up word, of which a few thousand come and go. */
const wordAt = (n: number) => `${'bdgklmprtv'[n % 10]}o${(n * 7919).toString(26).replace(/\d/g, 'a')}`;
const lineAt = (tutorial: number, n: number) =>
  `${VERBS[n % 8]} the ${wordAt(tutorial * 30 + (n >> 2))} in the ${wordAt(n * 13)} panel, next to the ${wordAt(tutorial + n * 41)}.`;

async function* choosing(scratch: string): AsyncGenerator<Figure> {
  using workspace = new Workspace(join(scratch, 'shelf'));
  const { library } = workspace;
  const silence = join(scratch, 'silence.flac');
  ffmpeg('-f', 'lavfi', '-i', 'anullsrc=r=8000:cl=mono:d=1', silence);
  const media = { ...(await probe(silence)), duration: LINES * LINE_SECONDS };
  const embed = await workspace.models.open('sentence', unwatchedJob);
  const meanings = await embed(Array.from({ length: 25 }, (_, n) => lineAt(0, n)));
  for (let tutorial = 0; tutorial < TUTORIALS; tutorial++) {
    const path = put(join(scratch, `tutorial ${tutorial}.flac`));
    const assetId = library.assets.create(path, media);
    library.assets.recordFile({ path, size: 1, modified: 0, assetId, failure: null });
    const version = speechStage(library).versionFor({ assetId, path, media }, {});
    const analysis = library.analyses.begin(assetId, 'speech', version!);
    const evidence = Array.from({ length: LINES }, (_, n) => ({
      ...lineOfCue({ start: n * LINE_SECONDS, end: n * LINE_SECONDS + 5, text: lineAt(tutorial, n) }),
      vector: toBytes(meanings[n % meanings.length]!),
    }));
    library.analyses.append(analysis.id, { reached: media.duration, evidence });
    library.analyses.complete(analysis);
    library.tutorials.add({ title: `Tutorial ${tutorial}`, assetId, wasFootage: 0, path, text: null });
  }
  async function choose(tutorial: number): Promise<void> {
    const said = Array.from({ length: 12 }, (_, n) => lineAt(tutorial, n));
    const { title } = await dispatch('next', { said }, workspace, unwatchedJob);
    if (title !== `Tutorial ${tutorial}`) throw new Error(`Chose ${title} in place of tutorial ${tutorial}.`);
  }
  const name = `Choose among ${TUTORIALS} ten-minute tutorials, and give the hint`;
  yield {
    name: `${name}: first time, reading them`,
    value: await secondsTaken(() => choose(70)),
    unit: 's',
    target: 'under 0.5',
  };
  yield { name, value: await secondsTaken(() => choose(150)), unit: 's', target: 'under 0.5' };
}

async function* watching(scratch: string): AsyncGenerator<Figure> {
  using desktop = await new VirtualDesktop().open();
  const env = { ...desktop.env, RUSHES_HOME: join(scratch, 'home') };
  const before = { ...process.env };
  Object.assign(process.env, env);
  using _restore = {
    [Symbol.dispose]: () => {
      for (const name of Object.keys(env)) delete process.env[name];
      Object.assign(process.env, before);
    },
  };
  const { launch } = await import('../../window/support/launch.ts');
  put(join(env.RUSHES_HOME, 'settings.json'), JSON.stringify({ speechModel: 'tiny' }));
  const film = await recordTutorial(desktop, scratch);
  rushesJson('add', film);
  rushesJson('tutorials', 'add', film);
  const editor = await openEditor(desktop, 'notes.txt', 'Scene four, interior, night.\n', [1280, 720]);
  const running = await launch();
  const { app, page } = running;
  await using _window = { [Symbol.asyncDispose]: () => running.close() };
  await page.getByRole('tab', { name: 'Guide' }).click();
  await page.getByRole('button', { name: 'Watch a window…' }).click();
  await page.getByRole('button', { name: 'notes.txt' }).click();
  await page.getByText(/^Watching/).waitFor();

  const times: number[] = [];
  for (const [n, { keys }] of TASK.entries()) {
    await sleep(2000);
    await editor.press(keys);
    const shown = (text: string) => document.querySelector('.hint-card')!.textContent.includes(text);
    times.push(await secondsTaken(() => page.waitForFunction(shown, `Now: ${n + 1}.`, { polling: 20 })));
  }
  yield {
    name: 'From a change on screen to its hint, slowest of four',
    value: Math.max(...times),
    unit: 's',
    target: 'under 1',
  };

  const cpuSeconds = () =>
    app.evaluate((electron) =>
      electron.app.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage!, 0),
    );
  await sleep(1000);
  const began = await cpuSeconds();
  const seconds = await secondsTaken(() => sleep(5000));
  const share = (100 * ((await cpuSeconds()) - began)) / seconds;
  yield { name: 'All of Rushes while it watches a still window', value: share, unit: '% of a core' };
  await editor.close();
}

const benchmark: Benchmark = async function* (scratch) {
  yield* choosing(scratch);
  if (desktopProblem) console.warn(`The live watch is not measured: ${desktopProblem}`);
  else yield* watching(scratch);
};

export default benchmark;
