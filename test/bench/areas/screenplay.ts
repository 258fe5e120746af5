import { join } from 'node:path';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import type { Evidence, StageName } from '../../../main/base/evidence.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { cameraStage } from '../../../main/indexing/camera-stage.ts';
import { lineOfCue } from '../../../main/indexing/cue-lines.ts';
import { clusterVoices } from '../../../main/indexing/voices/clustering.ts';
import type { Library } from '../../../main/library/library.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { toBytes, toUnitLength } from '../../../native-models/vectors.ts';
import { filmedWith, landscape } from '../../support/camera-moves.ts';
import { addEvidence, findingsOf } from '../../support/channel-fixtures.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { slowestOf } from '../latency.ts';

const FILM_SECONDS = 60;
const HOURS = 100;
const LINE_SECONDS = 4;
const SHOT_SECONDS = 6;

/** Vectors with the same `kind` are alike, and `take` tells them apart. */
const vectorOf = (width: number, kind: number, take = 0) =>
  toUnitLength(
    new Float32Array(width).map(
      (_, n) => Math.sin((n + 1) ** 2 * (kind + 1.1)) + 0.3 * Math.sin((n + 2) ** 2 * take),
    ),
  );

const rowsOfAnHour = (seconds: number, rowAt: (n: number) => Partial<Evidence>): Evidence[] =>
  Array.from({ length: 3600 / seconds }, (_, n) => ({
    start: n * seconds,
    end: (n + 1) * seconds,
    ...rowAt(n),
  }));

function analyse(library: Library, assetId: number, stage: StageName, evidence: Evidence[]): void {
  const analysis = library.analyses.begin(assetId, stage, 'test');
  library.analyses.append(analysis.id, { reached: 3600, evidence });
  library.analyses.complete(analysis);
}

/** Hours of talk between two people, of whom the first is in every tenth. Returns the first hour's asset. */
function fill(library: Library): number {
  const speech = rowsOfAnHour(LINE_SECONDS, (n) => ({
    text: `We spoke of the harbour, and of thing ${n}.`,
    vector: toBytes(vectorOf(384, n)),
  }));
  const lines = speech.map((row) => ({ ...row, ...lineOfCue({ ...row, text: row.text! }) }));
  const turns = rowsOfAnHour(5 * LINE_SECONDS, (n) => ({ speaker: String(1 + (n % 2)) }));
  const picture = rowsOfAnHour(1, (n) => ({
    vector: toBytes(vectorOf(768, Math.floor(n / SHOT_SECONDS), n)),
  }));
  const camera = rowsOfAnHour(SHOT_SECONDS, (n) => ({ text: n % 20 === 0 ? 'pan left' : 'still' }));
  const ids = Array.from({ length: HOURS }, (_, hour) => {
    const assetId = addEvidence(library, 'speech', lines);
    library.assets.recordFile({ path: `/footage/${hour}.mov`, size: 1, modified: 0, assetId, failure: null });
    const voices = [hour % 10, 100 + hour].map((person, n) => ({
      ...turns[n]!,
      vector: toBytes(vectorOf(192, person)),
    }));
    analyse(library, assetId, 'voices', [...turns, ...voices]);
    analyse(library, assetId, 'picture', picture);
    analyse(library, assetId, 'camera', camera);
    return assetId;
  });
  return ids[0]!;
}

export default async function* screenplay(scratch: string): AsyncIterable<Figure> {
  const [shot, film] = [join(scratch, 'shot.mp4'), join(scratch, 'film.mp4')];
  ffmpeg(
    '-filter_complex',
    `${landscape(1)},${filmedWith('pan left', 5)},scale=1920:1080`,
    '-r',
    24,
    '-preset',
    'veryfast',
    shot,
  );
  ffmpeg('-stream_loop', FILM_SECONDS / 5 - 1, '-i', shot, '-c', 'copy', film);
  using pool = new ModelPool();
  const following = await secondsTaken(() => findingsOf(cameraStage, film, pool));
  yield { name: 'Follow the camera in 1080p H.264', value: FILM_SECONDS / following, unit: '× real time' };

  const prints = Array.from({ length: 15_000 }, (_, n) => ({
    vector: vectorOf(192, (n >> 2) % 12, n),
    seconds: 2,
  }));
  yield {
    name: 'Group ten hours of prints into twelve voices',
    value: await secondsTaken(() => clusterVoices(prints)),
    unit: 's',
  };

  using workspace = new Workspace(join(scratch, 'library'));
  const file = workspace.library.atomically(() => fill(workspace.library));
  await dispatch('nameSpeaker', { file, speaker: '1', name: 'Maria' }, workspace, unwatchedJob);
  const read = () => dispatch('screenplay', { file }, workspace, unwatchedJob);
  yield { name: 'The screenplay of an hour', value: await slowestOf([''], read), unit: 'ms' };
  const search = (query: string) => dispatch('search', { query, quick: true }, workspace, unwatchedJob);
  for (const [kind, queries] of Object.entries({
    speaker: ['Maria', 'Maria talks about the harbour'],
    shot: ['pan left', 'wide shot', 'close-up of a dog'],
  }))
    yield {
      name: `Slowest quick search by ${kind}, ${HOURS} hours`,
      value: await slowestOf(queries, search),
      unit: 'ms',
    };
}
