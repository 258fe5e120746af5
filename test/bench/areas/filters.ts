import { join } from 'node:path';
import { unwatchedJob } from '../../../main/base/job.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { probe } from '../../../main/media/probe.ts';
import { FileClues } from '../../../main/search/file-clues.ts';
import { filterChoicesOf } from '../../../main/search/filter-choices.ts';
import { scopeOf } from '../../../main/search/filters.ts';
import { refineEdges } from '../../../main/search/refine-edges.ts';
import { describedAssets, storesOf, withAssets } from '../../support/described-assets.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { type Benchmark, type Figure, secondsTaken } from '../benchmark.ts';
import { shootOf } from '../large-library.ts';

const timed = async (name: string, work: () => unknown): Promise<Figure> => ({
  name,
  value: 1000 * (await secondsTaken(work)),
  unit: 'ms',
});

const archiveOf = (count: number) =>
  describedAssets(
    Array.from({ length: count }, (_, n) => {
      const day = Math.floor(n / 20);
      const path = `/archive/Project ${day % 100}/Day ${day}/${n % 7 ? 'IMG' : 'tramRide'}_${n % 9999}.MOV`;
      return { path, ...shootOf(n) };
    }),
  );

const benchmark: Benchmark = async function* (scratch) {
  const assets = archiveOf(100_000);
  const stores = storesOf(assets);
  const filters = { in: ['/archive/Project 7'], name: 'tram', shotFrom: '2019', camera: 'camera' };
  yield await timed('Filter 100,000 files by folder, name, date and camera', () => scopeOf(stores, filters));
  yield await timed('List the filter choices of 100,000 files', () =>
    filterChoicesOf(assets, new Set(['/archive'])),
  );
  using archive = withAssets(openLibrary(join(scratch, 'archive')), assets);
  const clues = new FileClues(archive.finder);
  yield await timed('Read a first query of 100,000 files, and load the places', () =>
    clues.read('dog', undefined),
  );
  for (const query of ['kids on a beach', 'Lisbon 2019', 'tram in Europe after 2019'])
    yield await timed(`Read "${query}"`, () => clues.read(query, undefined));

  using library = openLibrary(scratch);
  const source = join(scratch, 'source.mp4');
  ffmpeg('-f', 'lavfi', '-i', 'testsrc2=s=1920x1080:r=25:d=2', '-preset', 'veryfast', '-b:v', '12M', source);
  for (const container of ['mp4', 'ts']) {
    const path = join(scratch, `minute.${container}`);
    ffmpeg('-stream_loop', 29, '-i', source, '-c', 'copy', path);
    const assetId = library.assets.create(path, await probe(path));
    library.assets.recordFile({ path, size: 0, modified: 0, assetId, failure: null });
    yield await timed(`Refine both edges in 1080p25 H.264, ${container}`, () =>
      refineEdges(library, { assetId, start: 20.5, end: 45.5 }, unwatchedJob.signal),
    );
  }
};

export default benchmark;
