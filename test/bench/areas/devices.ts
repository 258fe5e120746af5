import { cacheFolder } from '../../../main/base/folders.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { changeSettings } from '../../../main/base/settings.ts';
import { pictureStage } from '../../../main/indexing/picture-stage.ts';
import { measureSpeed } from '../../../main/indexing/recogniser-size.ts';
import { PICTURE_SIDE } from '../../../native-models/adapters/picture.ts';
import { currentPlacement } from '../../../native-models/device-choice.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { findingsOf } from '../../support/channel-fixtures.ts';
import { linkedCache } from '../../support/linked-cache.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { cameraKinds } from '../footage.ts';

const SIZES = ['base', 'small'] as const;
const FRAMES = 256;

async function* picture(kinds: ReturnType<typeof cameraKinds>): AsyncGenerator<Figure> {
  using pool = new ModelPool();
  const embed = await pool.open('picture', unwatchedJob);
  const frame = new Uint8Array(3 * PICTURE_SIDE ** 2).map((_, n) => n * n);
  const embedAll = () => Promise.all(Array.from({ length: FRAMES }, () => embed(frame)));
  await embedAll();
  yield {
    name: 'The picture model',
    value: FRAMES / (await secondsTaken(embedAll)),
    unit: 'frames a second',
  };
  for (const [kind, { path, seconds }] of Object.entries(kinds)) {
    const index = () => findingsOf(pictureStage, path, pool);
    // The first run on a kind of footage also tries the hardware decoder.
    await index();
    yield { name: `Picture: ${kind}`, value: seconds / (await secondsTaken(index)), unit: '× real time' };
  }
}

async function* speech(): AsyncGenerator<Figure> {
  for (const size of SIZES) {
    using models = new ModelPool();
    const value = await measureSpeed(size, { models, job: unwatchedJob });
    yield { name: `Whisper ${size}, 200 words a minute`, value, unit: '× real time' };
  }
}

/** The default settings beside the processor alone. */
export default async function* devices(scratch: string): AsyncIterable<Figure> {
  const usualCache = cacheFolder();
  process.env.RUSHES_CACHE = linkedCache(scratch);
  try {
    let isAnyOnDevice = false;
    for (const name of ['picture', ...SIZES.map((size) => `speech-${size}` as const)] as const) {
      using pool = new ModelPool();
      const value = await secondsTaken(() => pool.open(name, unwatchedJob));
      const { device, precision } = currentPlacement(name);
      yield { name: `Choosing ${device} at ${precision} for ${name}`, value, unit: 's' };
      isAnyOnDevice ||= device !== 'cpu';
    }
    if (!isAnyOnDevice) return;
    const kinds = cameraKinds(scratch, 4);
    for (const device of ['cpu', null]) {
      changeSettings({ device });
      const where = device ? 'processor alone' : 'default settings';
      for (const figures of [picture(kinds), speech()])
        for await (const figure of figures) yield { ...figure, name: `${figure.name}; ${where}` };
    }
  } finally {
    process.env.RUSHES_CACHE = usualCache;
  }
}
