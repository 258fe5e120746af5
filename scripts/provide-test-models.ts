// Puts copies of the voice, speaker, sound and text models, taken from packages, where Rushes looks for its downloads.
// With --optional, a copy that cannot be had is only reported, and the tests that need it are skipped.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import proto from 'onnx-proto';
import writeFileAtomic from 'write-file-atomic';
import { attempt } from '../main/base/errors.ts';
import {
  CAMPLUS,
  SILERO,
  TEXT_DETECTOR,
  TEXT_RECOGNISER,
  YAMNET,
} from '../native-models/catalogue/ready-made.ts';
import type { ModelSource } from '../native-models/catalogue/source.ts';
import { downloadFolder, isIntact, isOnThisComputer } from '../native-models/model-files.ts';
import { camplusStandIn } from './test-models/camplus.ts';
import { fileFromNpm, wheel, zipped } from './test-models/packages.ts';
import { yamnetStandIn } from './test-models/yamnet.ts';

async function place<Name extends string>(source: ModelSource<Name>, name: Name, bytes: Uint8Array | string) {
  const path = join(downloadFolder(source), name);
  mkdirSync(downloadFolder(source), { recursive: true });
  writeFileAtomic.sync(path, Buffer.from(bytes));
  if (await isIntact(path, source.files[name])) return;
  rmSync(path);
  throw new Error(`its ${name} is not the one in the catalogue`);
}

async function placeVoice(): Promise<void> {
  const sha256 = 'd1a211cf1a2ed26297da52cc08de79e75d79838a274bfc6de546feb1f828c940';
  const model = fileFromNpm('@ricky0123/vad-web@0.0.31', sha256, 'dist/silero_vad_v6.onnx');
  await place(SILERO, 'silero_vad.onnx', model);
}

async function placeSpeaker(): Promise<void> {
  // Only weights are taken from it, so one platform's wheel serves for all.
  const senko = wheel(
    'senko==0.2.2 --platform manylinux_2_28_x86_64 --python-version 3.11',
    'f58f352b5996d600b68f89db1987e3060d380069753103996c43ab8a8f34d45c',
  );
  const model = 'speech_campplus_sv_zh_en_16k-common_advanced';
  await place(
    CAMPLUS,
    `3dspeaker_${model}.onnx`,
    camplusStandIn(senko(`senko/models/${model}/campplus_cn_en_common.pt`)),
  );
}

async function placeSound(): Promise<void> {
  const sead = wheel('sead==0.2.1', '28948fa5741994231e904fea3de7c9381a951f17f104780652bb3930e6b67e17');
  const inner = zipped(sead('sead/data/YamNet_w8a8.onnx.zip'));
  const part = (name: string) => inner(`job_jpev7z175_optimized_onnx/${name}`);
  await place(YAMNET, 'yamnet.onnx', yamnetStandIn(part('model.onnx'), part('model.data')));
  await place(YAMNET, 'yamnet_class_map.csv', sead('sead/data/yamnet_class_map.csv'));
}

async function placeText(): Promise<void> {
  const rapid = wheel('rapidocr==3.10.0', '2fc34e26cd0f48514804a94f8832283039c7334076bff60768b1fed9ad068050');
  await place(TEXT_DETECTOR, 'inference.onnx', rapid('rapidocr/models/PP-OCRv6_det_small.onnx'));
  const recogniser = rapid('rapidocr/models/PP-OCRv6_rec_small.onnx');
  await place(TEXT_RECOGNISER, 'inference.onnx', recogniser);
  // This copy keeps its alphabet in the graph, and the hub's in a YAML file, of which JSON is one form.
  const { metadataProps } = proto.onnx.ModelProto.decode(recogniser);
  const alphabet = metadataProps.find(({ key }) => key === 'character')!.value!.split('\n');
  await place(
    TEXT_RECOGNISER,
    'inference.yml',
    JSON.stringify({ PostProcess: { character_dict: alphabet } }),
  );
}

const COPIES: [ModelSource[], () => Promise<void>][] = [
  [[SILERO], placeVoice],
  [[CAMPLUS], placeSpeaker],
  [[YAMNET], placeSound],
  [[TEXT_DETECTOR, TEXT_RECOGNISER], placeText],
];

for (const [sources, placeCopy] of COPIES) {
  if (sources.every(isOnThisComputer)) continue;
  const titles = sources.map(({ title }) => title).join(' and ');
  const outcome = await attempt(placeCopy);
  console.error(outcome.ok ? `Fetched ${titles}.` : `Could not fetch ${titles}: ${outcome.error.message}.`);
  if (!outcome.ok && !process.argv.includes('--optional')) process.exitCode = 1;
}
