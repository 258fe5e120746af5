import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CAMERA_MOVES, LOST_TRACK } from '../../../main/base/shots.ts';
import { cameraStage } from '../../../main/indexing/camera-stage.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { filmedWith, landscape } from '../../support/camera-moves.ts';
import { evidenceIn, findingsOf } from '../../support/channel-fixtures.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const SECONDS = 3;

async function followed(graph: string, ...options: (string | number)[]) {
  const path = join(scratch(), 'film.mp4');
  ffmpeg('-filter_complex', graph, '-r', 24, '-preset', 'ultrafast', ...options, path);
  using models = new ModelPool();
  return evidenceIn(await findingsOf(cameraStage, path, models));
}

const textsOf = (rows: { text?: string }[]) => rows.map(({ text }) => text);

it('tells each move, and loses track at each cut', async () => {
  const shots = CAMERA_MOVES.map((move, n) => `${landscape(n)},${filmedWith(move, SECONDS)}[s${n}];`);
  const rows = await followed(
    `${shots.join('')}${shots.map((_, n) => `[s${n}]`).join('')}concat=${shots.length}`,
  );
  const { cuts = [], moves = [] } = Object.groupBy(rows, ({ text }) =>
    text === LOST_TRACK ? 'cuts' : 'moves',
  );
  expect(textsOf(moves)).toEqual(CAMERA_MOVES);
  expect(cuts.map(({ start }) => Math.round(2 * start) / 2)).toEqual(
    shots.slice(1).map((_, n) => (n + 1) * SECONDS),
  );
});

it('follows a pan from keyframes alone', async () => {
  expect(textsOf(await followed(`${landscape(1)},${filmedWith('pan left', 4)}`, '-g', 12))).toEqual([
    'pan left',
  ]);
});

it('is not moved by something large that crosses a still picture', async () => {
  const thing = `${landscape(2)},scale=150:130[thing]`;
  const graph = `${landscape(1)},${filmedWith('still', 4)}[scene];${thing};[scene][thing]overlay=10+30*t:30`;
  expect(textsOf(await followed(graph))).toEqual(['still']);
});

it('says nothing of a blank picture', async () => {
  expect(await followed('color=gray:s=320x180:d=2')).toEqual([]);
});
