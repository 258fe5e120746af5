import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { MediaInfo } from '../../../main/base/media-info.ts';
import { libraryIn } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

/** A library whose one source is there, though its files are not. */
function setUp() {
  const opened = libraryIn(scratch());
  const { assets } = opened.library;
  const at = (name: string) => join(opened.footage, name);
  const add = (duration: number, ...names: string[]) => {
    const assetId = assets.create(names[0]!, { duration, shoot: { camera: names[0] } } as MediaInfo);
    for (const name of names)
      assets.recordFile({ path: at(name), size: 1, modified: 0, assetId, failure: null });
    return assetId;
  };
  mkdirSync(opened.footage);
  assets.addSource(opened.footage);
  return { ...opened, at, add };
}

test('files are listed once each, in the order of their numbers, as the library changes', async () => {
  const { at, add, call, library } = setUp();
  const [tenth, second] = [add(10, 'day/take 10.mov'), add(2, 'day/take 2.mov', 'backup/take 2.mov')];
  expect(await call('fileList', {})).toEqual({
    assetIds: Uint32Array.of(second, tenth),
    durations: Float64Array.of(2, 10),
    paths: `${at('backup/take 2.mov')}\0${at('day/take 10.mov')}`,
  });
  const third = add(3, 'day/take 3.mov');
  const inDay = await call('browse', { folder: at('day') });
  expect(inDay.assets.map(({ id }) => id)).toEqual([second, third, tenth]);
  expect((await call('fileList', { filters: { camera: 'take 3' } })).paths).toBe(at('day/take 3.mov'));
  library.assets.remove(second);
  expect((await call('fileList', {})).assetIds).toEqual(Uint32Array.of(third, tenth));
});

test('footage that is being done again counts as waiting, and what failed as neither', async () => {
  const { add, call, library } = setUp();
  const { analyses } = library;
  const [done, again, failing] = [add(10, 'a.mov', 'copy of a.mov'), add(20, 'b.mov'), add(40, 'c.mov')];
  for (const id of [done, again]) analyses.complete(analyses.begin(id, 'picture', '1'));
  analyses.complete(analyses.begin(again, 'sound', '1'));
  analyses.fail(analyses.begin(failing, 'sound', '1').id, 'No sound.');
  expect(await call('gaps', {})).toEqual({ isEmpty: false, unfinished: [] });

  analyses.append(analyses.begin(again, 'picture', '2').id, { reached: 5, evidence: [] });
  const status = await call('status', {});
  expect(status).toMatchObject({
    assets: 3,
    seconds: 70,
    sources: [{ files: 4, seconds: 80 }],
    problems: [{ channel: 'sound', reason: 'No sound.' }],
  });
  expect(status.channels.filter(({ total }) => total > 0)).toEqual([
    { channel: 'picture', done: 15, total: 30 },
    { channel: 'sound', done: 20, total: 20 },
  ]);
  expect(await call('gaps', {})).toEqual({ isEmpty: false, unfinished: ['picture'] });
});
