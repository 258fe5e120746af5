import { join } from 'node:path';
import type { Channel, Evidence } from '../../main/base/evidence.ts';
import { unwatchedJob } from '../../main/base/job.ts';
import type { Shoot } from '../../main/base/media-info.ts';
import { soundStage } from '../../main/indexing/sound-stage.ts';
import type { Library } from '../../main/library/library.ts';
import { termsOf } from '../../main/library/terms.ts';
import { probe } from '../../main/media/probe.ts';
import { PICTURE_SIDE } from '../../native-models/adapters/picture.ts';
import { readJson } from '../../native-models/adapters/tokenizer.ts';
import { RERANKER } from '../../native-models/catalogue/weights.ts';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { provideFiles } from '../../native-models/model-files.ts';
import { toBytes } from '../../native-models/vectors.ts';
import { evidenceIn, findingsOf, SYNTHETIC_SOUNDS } from '../support/channel-fixtures.ts';
import { ffmpeg } from '../support/ffmpeg.ts';

// An hour has 1,800 picture vectors, 9,000 words, 30 lines on screen, and sound throughout.
const SECONDS_A = { picture: 2, line: 4.8, text: 120, shot: 8 };
const WORDS_A_LINE = 12;
const REAL_LINES = 200;
const SCENES = [
  'mandelbrot=end_pts=20',
  'testsrc2',
  'smptebars',
  'life',
  'gradients=speed=1',
  'cellauto=rule=30',
];
const FRAMES_A_SCENE = 10;
const SOUND_SECONDS = 60;
/** Each stored vector is a real one with up to this much added to each byte. */
const JITTER = 6;

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const anyOf = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
const NOISE = new Int8Array(2 ** 16).map(() => Math.round((2 * random() - 1) * JITTER));

function jittered(vector: Int8Array): Int8Array {
  const [varied, from] = [
    new Int8Array(vector.length),
    Math.floor(random() * (NOISE.length - vector.length)),
  ];
  for (let n = 0; n < vector.length; n++)
    varied[n] = Math.max(-127, Math.min(127, vector[n]! + NOISE[from + n]!));
  return varied;
}

/** What the models make of a little footage, to be varied into a lot. */
export async function realEvidence(scratch: string) {
  using pool = new ModelPool();
  const [embedPicture, embedLines] = [
    await pool.open('picture', unwatchedJob),
    await pool.open('sentence', unwatchedJob),
  ];
  const frameBytes = 3 * PICTURE_SIDE ** 2;
  const frames = SCENES.flatMap((scene) => {
    const filters = `${scene},hue=h=n*50,scale=${PICTURE_SIDE}:${PICTURE_SIDE},format=rgb24`;
    const raw = ffmpeg('-f', 'lavfi', '-i', filters, '-frames:v', FRAMES_A_SCENE, '-f', 'rawvideo', '-');
    return Array.from(
      { length: FRAMES_A_SCENE },
      (_, n) => new Uint8Array(raw.subarray(n * frameBytes, (n + 1) * frameBytes)),
    );
  });

  // The reranker lists English words from the commonest down, so Zipf's law gives them their real frequencies.
  const { 'tokenizer.json': tokenizer } = await provideFiles(RERANKER, unwatchedJob);
  const words = Object.keys(readJson<{ model: { vocab: object } }>(tokenizer).model.vocab).filter((word) =>
    /^[a-z]{2,}$/.test(word),
  );
  const sentence = () =>
    `${Array.from({ length: WORDS_A_LINE }, () => words[Math.floor(words.length ** random()) - 1]).join(' ')}.`;

  const minute = join(scratch, 'minute.mov');
  const { siren, beep } = SYNTHETIC_SOUNDS;
  const sound = `aevalsrc='if(lt(t,6),${siren},if(lt(t,14),${beep},0))+(random(0)-0.5)*0.02':s=48000[out1]`;
  ffmpeg('-f', 'lavfi', '-i', `color=s=64x36:r=25[out0];${sound}`, '-t', SOUND_SECONDS, minute);
  return {
    media: await probe(minute),
    sentence,
    pictures: (await Promise.all(frames.map((frame) => embedPicture(frame)))).map(toBytes),
    meanings: (await embedLines(Array.from({ length: REAL_LINES }, sentence))).map(toBytes),
    sound: evidenceIn(await findingsOf(soundStage, minute, pool)),
  };
}

type Real = Awaited<ReturnType<typeof realEvidence>>;

function variedEvidence(
  { sentence, pictures, meanings, sound }: Real,
  duration: number,
): Record<Channel, Evidence[]> {
  const every = <Row>(seconds: number, make: (start: number) => Row) =>
    Array.from({ length: Math.round(duration / seconds) }, (_, n) => make(n * seconds));
  const shots = [...every(SECONDS_A.shot, () => anyOf(pictures)), anyOf(pictures)];
  return {
    picture: every(SECONDS_A.picture, (start) => ({
      start,
      end: start + SECONDS_A.picture,
      vector: jittered(shots[Math.floor(start / SECONDS_A.shot)]!),
    })),
    speech: every(SECONDS_A.line, (start) => {
      const text = sentence();
      const at = (n: number) => Math.round(1000 * start + 350 * n) / 1000;
      const words = text.split(/(?= )/).map((word, n) => ({ start: at(n), end: at(n + 1), text: word }));
      return { start, end: at(words.length), text, words, language: 'en', vector: jittered(anyOf(meanings)) };
    }),
    text: every(SECONDS_A.text, (start) => ({
      start,
      end: start + 4,
      text: termsOf(sentence()).slice(0, 3).join(' '),
    })),
    sound: every(SOUND_SECONDS, (from) =>
      sound
        .map((row) => ({ ...row, start: from + row.start, end: from + row.end }))
        .filter(({ end }) => end <= duration),
    ).flat(),
  };
}

/** Shoots of 20 files each, over ten years. One camera in five records where it is, across Europe from Lisbon on. */
export function shootOf(file: number): Shoot {
  const shoot = Math.floor(file / 20);
  const position = { latitude: 38.71 + ((shoot * 0.37) % 15), longitude: -9.14 + ((shoot * 0.61) % 35) };
  return {
    date: new Date(Date.UTC(2019, 5, 1 + (shoot % 3650))).toISOString(),
    camera: `Camera ${shoot % 5}`,
    position: shoot % 5 === 0 ? position : undefined,
  };
}

/** Adds offline files of `duration` seconds, each indexed in every channel. */
export function addFiles(library: Library, real: Real, count: number, duration: number): void {
  const source = join(library.folder, 'unplugged');
  // Without one, the window would show its welcome in place of the files.
  library.assets.addSource(source);
  const addFile = (file: number) => {
    const media = { ...real.media, duration, shoot: shootOf(file) };
    const assetId = library.assets.create(crypto.randomUUID(), media, 1);
    const path = join(source, `day ${Math.floor(assetId / 100)}`, `C${assetId}.MOV`);
    library.assets.recordFile({ path, size: 1, modified: 0, assetId, failure: null });
    for (const [channel, evidence] of Object.entries(variedEvidence(real, duration))) {
      const analysis = library.analyses.begin(assetId, channel as Channel, 'benchmark');
      library.analyses.append(analysis.id, { reached: duration, evidence });
      library.analyses.complete(analysis);
    }
  };
  for (let left = count; left > 0;)
    library.atomically(() => {
      for (let seconds = 0; left > 0 && seconds < 36_000; seconds += duration, left--) addFile(count - left);
    });
}
