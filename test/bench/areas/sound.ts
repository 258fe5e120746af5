import { join } from 'node:path';
import { bytesIn } from '../../../main/base/disk-use.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { soundStage } from '../../../main/indexing/sound-stage.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { soundSearch } from '../../../main/search/sound-search.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { LocalModels } from '../../../native-models/models.ts';
import { addEvidence, evidenceIn, findingsOf, SYNTHETIC_SOUNDS } from '../../support/channel-fixtures.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { slowestOf } from '../latency.ts';

const SECONDS = 600;
const QUERIES = ['siren', 'beeping', 'hissing', 'a dog barking', 'an alarm going off'];

export default async function* sound(scratch: string): AsyncIterable<Figure> {
  const { siren, beep } = SYNTHETIC_SOUNDS;
  const [minute, path] = [join(scratch, 'minute.wav'), join(scratch, 'never-silent.wav')];
  const changing = `if(lt(t,10),${siren},if(lt(t,30),${beep},0))+(random(0)-0.5)*if(gt(t,45),0.3,0.01)`;
  ffmpeg('-f', 'lavfi', '-i', `aevalsrc='${changing}':s=48000:d=60`, minute);
  ffmpeg('-stream_loop', SECONDS / 60 - 1, '-i', minute, path);

  using pool = new ModelPool();
  await findingsOf(soundStage, minute, pool);
  const speed = SECONDS / (await secondsTaken(() => findingsOf(soundStage, path, pool)));
  yield { name: 'Index sound that is never silent', value: speed, unit: '× real time' };

  const evidence = evidenceIn(await findingsOf(soundStage, path, pool));
  const folder = join(scratch, 'library');
  let files = 0;
  for (const hours of [10, 100, 1000]) {
    using library = openLibrary(folder);
    library.atomically(() => {
      for (; files < (hours * 3600) / SECONDS; files++) addEvidence(library, 'sound', evidence);
    });
    const search = soundSearch(library, new LocalModels());
    yield {
      name: `Slowest sound search, ${hours} hours with the sound in every minute`,
      value: await slowestOf(QUERIES, (text) =>
        search.find({ text, exact: false, named: true, scope: undefined }, unwatchedJob),
      ),
      unit: 'ms',
      target: hours < 1000 ? 'under 100' : 'under 250',
    };
  }
  yield {
    name: 'Disk for sound',
    value: bytesIn(folder) / 1e9,
    unit: 'MB an hour',
  };
}
