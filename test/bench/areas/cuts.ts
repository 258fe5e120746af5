import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { extensionOf, type Target, targetOf } from '../../../main/cuts/targets.ts';
import { scan } from '../../../main/indexing/scan.ts';
import { rushesJson } from '../../support/command-line.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { type Benchmark, secondsTaken } from '../benchmark.ts';

const CLIPS = 10_000;
const RATES = ['24000/1001', '25', '30000/1001', '50', '60000/1001'];
const TARGETS: Partial<Target>[] = [
  { editor: 'premiere' },
  { editor: 'finalcut' },
  { editor: 'avid' },
  { format: 'otio' },
  { format: 'csv' },
];

function film(path: string, picture: string, seconds: number, ...options: string[]): string {
  const inputs = [picture, 'sine=r=48000'].flatMap((source) => ['-f', 'lavfi', '-i', source]);
  ffmpeg(...inputs, '-t', seconds, '-ac', 2, '-pix_fmt', 'yuv420p', '-preset', 'ultrafast', ...options, path);
  return path;
}

const benchmark: Benchmark = async function* (scratch) {
  const library = join(scratch, 'library');
  using workspace = new Workspace(library);
  const call = (name: 'createCut' | 'saveCut' | 'exportCut', input: object) =>
    dispatch(name, input, workspace, unwatchedJob);

  const files = RATES.map((rate, index) =>
    film(join(scratch, `${index}.mov`), `color=s=64x36:r=${rate}`, 10, '-timecode', '10:00:00:00'),
  );
  for (const path of files) workspace.library.assets.addSource(path);
  await scan(workspace.library, files, unwatchedJob);
  const clips = Array.from({ length: CLIPS }, (_, index) => {
    const start = (index % 700) / 100;
    return { file: files[index % files.length], start, end: start + 2.5, note: `Moment ${index}` };
  });
  await call('createCut', { name: 'Selects' });
  yield {
    name: 'Save a list of 10,000 clips',
    value: await secondsTaken(() => call('saveCut', { id: 1, clips })),
    unit: 's',
  };

  for (const target of TARGETS.map(targetOf)) {
    const output = join(scratch, `selects.${extensionOf(target)}`);
    const value = await secondsTaken(() => call('exportCut', { id: 1, ...target, output }));
    yield {
      name: `Export 10,000 clips at five rates as ${target.format}`,
      value,
      unit: 's',
      target: 'under 1',
    };
  }

  const cuts = join(scratch, 'cuts.json');
  writeFileSync(cuts, JSON.stringify({ name: 'Selects', clips }));
  yield {
    name: 'The same for Premiere from the command line, with start-up',
    value: await secondsTaken(() =>
      rushesJson('export', cuts, '--for', 'premiere', '-o', join(scratch, 'a.xml'), '--library', library),
    ),
    unit: 's',
    target: 'under 1',
  };

  const file = film(join(scratch, 'hd.mp4'), 'testsrc2=s=1920x1080:r=25', 16, '-g', '25');
  const cut = {
    name: 'Cut',
    clips: [0, 4, 8, 12].map((start) => ({ file, start: start + 0.5, end: start + 3.5 })),
  };
  const seconds = await secondsTaken(() =>
    call('exportCut', { cut, format: 'mp4', output: join(scratch, 'cut.mp4') }),
  );
  yield { name: 'Render four 3 s clips of 1080p25', value: 12 / seconds, unit: 'times real time' };
};

export default benchmark;
