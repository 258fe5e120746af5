import { join } from 'node:path';
import { bytesIn } from '../../../main/base/disk-use.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { pictureStage } from '../../../main/indexing/picture-stage.ts';
import type { Stage } from '../../../main/indexing/stage.ts';
import { textStage } from '../../../main/indexing/text-stage.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { textSearch } from '../../../main/search/text-search.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { addEvidence, findingsOf } from '../../support/channel-fixtures.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { letteringFilter } from '../../support/lettering.ts';
import { makeScreenRecording, PAGE_SECONDS, sentenceOn } from '../../support/screen-recording.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { slowestOf } from '../latency.ts';

const PAGES = 4;
const CAMERA_SECONDS = 60;
/** An hour of a library in which one hour in eight is a dense screen recording. */
const PAGES_AN_HOUR = 30;
const QUERIES = [
  'Marta Okafor',
  'harbour',
  'silver thunder paper',
  sentenceOn(7, 3).replace('e', 'c'),
  'timeline of a winter morning in the market garden',
  'two children playing with a dog on the beach',
];

/** A pan over fine, changing detail, with a keyframe a second and a name on screen now and then. */
function makeCameraFootage(path: string): void {
  const names = [5, 25, 45].map((start) => {
    return { text: 'Marta Okafor', start, end: start + 4, at: [120, 900] as [number, number], size: 54 };
  });
  const filters = [
    "loop=-1:1,setpts=N/5/TB,crop=1920:1080:'mod(n*23,1900)':'mod(floor(n/25)*337,1080)'",
    letteringFilter(`${path}.ass`, [1920, 1080], names),
  ];
  const scene = 'mandelbrot=s=3840x2160:r=5:start_scale=0.01:maxiter=400,trim=end_frame=1,format=yuv420p';
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    scene,
    '-vf',
    filters.join(),
    '-t',
    CAMERA_SECONDS,
    '-preset',
    'ultrafast',
    '-g',
    5,
    path,
  );
}

const hourOfLines = (hour: number) =>
  Array.from({ length: PAGES_AN_HOUR * 30 }, (_, n) => {
    const page = Math.floor(n / 30);
    const start = (page * 3600) / PAGES_AN_HOUR;
    const text = n === 0 ? 'Marta Okafor' : sentenceOn(hour * PAGES_AN_HOUR + page, n % 30);
    return { start, end: start + PAGE_SECONDS, text };
  });

export default async function* text(scratch: string): AsyncIterable<Figure> {
  const [screen, camera] = [join(scratch, 'screen.mp4'), join(scratch, 'camera.mp4')];
  makeScreenRecording(screen, PAGES);
  makeCameraFootage(camera);
  using pool = new ModelPool();
  const time = (stage: Stage, path: string) => secondsTaken(() => findingsOf(stage, path, pool));
  for (const stage of [textStage, pictureStage]) await time(stage, camera);
  yield {
    name: `Index text of a 1080p screen, 30 new lines every ${PAGE_SECONDS} s`,
    value: (PAGES * PAGE_SECONDS) / (await time(textStage, screen)),
    unit: '× real time',
    target: 'over 5',
  };
  const seconds = await time(textStage, camera);
  yield {
    name: 'Index text of a 1080p pan over fine detail',
    value: CAMERA_SECONDS / seconds,
    unit: '× real time',
  };
  yield {
    name: 'The same, against indexing its picture',
    value: seconds / (await time(pictureStage, camera)),
    unit: '× as long',
  };

  const folder = join(scratch, 'library');
  let files = 0;
  for (const hours of [10, 100, 1000]) {
    using library = openLibrary(folder);
    library.atomically(() => {
      for (; files < hours; files++) addEvidence(library, 'text', hourOfLines(files));
    });
    const search = textSearch(library);
    yield {
      name: `Slowest text search, ${hours} hours of ${PAGES_AN_HOUR * 30} like lines each`,
      value: await slowestOf(QUERIES, (query) =>
        search.find({ text: query, exact: false, named: false, scope: undefined }, unwatchedJob),
      ),
      unit: 'ms',
      target: hours < 1000 ? 'under 100' : 'under 250',
    };
  }
  yield {
    name: 'Disk for those lines',
    value: bytesIn(folder) / 1e9,
    unit: 'MB an hour',
  };
}
