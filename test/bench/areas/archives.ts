import { randomBytes } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { backUp, restore } from '../../../main/archives/backup.ts';
import { mergeAnalysis, saveAnalysis } from '../../../main/archives/shared-analysis.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { enqueue, planWork } from '../../../main/indexing/plan.ts';
import { type Library, openLibrary } from '../../../main/library/library.ts';
import { probe } from '../../../main/media/probe.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { put } from '../../support/library.ts';
import { type Benchmark, secondsTaken } from '../benchmark.ts';

const [FILES, SECONDS] = [200, 180];
const [VECTOR_BYTES, THUMBNAIL_BYTES, THUMBNAIL_SECONDS] = [768, 6000, 4];

/** Picture that never keeps still, which is the most that a second of footage stores. */
async function fillLibrary(library: Library, footage: string): Promise<void> {
  const model = join(library.folder, 'model.mp4');
  ffmpeg('-f', 'lavfi', '-i', `color=s=32x32:d=${SECONDS}:r=1`, model);
  const media = await probe(model);
  for (let n = 0; n < FILES; n++) {
    const assetId = library.assets.create(String(n), media, 1);
    library.assets.recordFile({
      path: put(join(footage, `${n}.mp4`)),
      size: 1,
      modified: 0,
      assetId,
      failure: null,
    });
  }
  library.assets.addSource(footage);
  const plan = planWork(library, { only: ['picture'] });
  enqueue(library, plan);
  for (const { analysis } of plan.tasks) {
    const evidence = Array.from({ length: SECONDS }, (_, start) => ({
      start,
      end: start + 1,
      vector: new Int8Array(randomBytes(VECTOR_BYTES)),
    }));
    const thumbnails = Array.from({ length: SECONDS / THUMBNAIL_SECONDS }, (_, n) => ({
      time: n * THUMBNAIL_SECONDS,
      jpeg: randomBytes(THUMBNAIL_BYTES),
    }));
    library.analyses.append(analysis!.id, { reached: SECONDS, evidence, thumbnails });
    library.analyses.complete(analysis!);
  }
}

const benchmark: Benchmark = async function* (scratch) {
  const footage = join(scratch, 'footage');
  const [shared, backup] = [join(scratch, 'shared.rushes'), join(scratch, 'backup.rushes')];
  using library = openLibrary(join(scratch, 'assistant'));
  using editor = openLibrary(join(scratch, 'editor'));
  using fresh = openLibrary(join(scratch, 'fresh'));
  await fillLibrary(library, footage);
  rmSync(footage, { recursive: true });
  const hours = `${(FILES * SECONDS) / 3600} hours of picture`;
  const steps = {
    [`Save the analysis of ${hours}`]: () =>
      saveAnalysis(library, footage, { output: shared, replace: false }, unwatchedJob),
    'Merge it': () => mergeAnalysis(editor, shared, undefined, unwatchedJob),
    'Back the library up': () => backUp(library, { output: backup, replace: false }, unwatchedJob),
    'Restore it': () => restore(fresh, backup, unwatchedJob),
  };
  for (const [name, step] of Object.entries(steps))
    yield { name, value: await secondsTaken(step), unit: 's' };
  for (const copy of [editor, fresh])
    if (copy.analyses.serving('picture').length !== FILES) throw new Error('Not every analysis was copied.');
  yield { name: 'The saved analysis', value: statSync(shared).size / 1e6, unit: 'MB' };
};

export default benchmark;
