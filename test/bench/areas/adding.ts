import { execFile } from 'node:child_process';
import { appendFileSync, copyFileSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { unwatchedJob } from '../../../main/base/job.ts';
import { mean, median, sum } from '../../../main/base/numbers.ts';
import { pictureStage } from '../../../main/indexing/picture-stage.ts';
import { bytesIn } from '../../../main/base/disk-use.ts';
import { sectionsOf } from '../../../main/media/sections.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { probe } from '../../../main/media/probe.ts';
import { runTool } from '../../../main/media/run.ts';
import { findTool, type Tool } from '../../../main/media/tools.ts';
import { pictureModel } from '../../../native-models/adapters/picture.ts';
import { HostProcess } from '../../../native-models/host/host-process.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { provideFiles } from '../../../native-models/model-files.ts';
import { onCpu, type Precision } from '../../../native-models/runtime.ts';
import { evidenceIn, findingsOf } from '../../support/channel-fixtures.ts';
import { rushesJson } from '../../support/command-line.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { makeScreenRecording } from '../../support/screen-recording.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';
import { cameraKinds, H264, interview, repeated } from '../footage.ts';

const CLIPS = 500;

function makeKinds(scratch: string) {
  const at = (name: string) => join(scratch, name);
  makeScreenRecording(at('desktop.mp4'), 2);
  const screen = (name: string, times: number) =>
    repeated(at(name), `movie='${at('desktop.mp4')}',fps=25`, 30, times, [...H264, '-g', 250]);
  return {
    ...cameraKinds(scratch),
    '1080p screen, a keyframe in 10 s': screen('screen.mp4', 4),
    '1080p screen, 12 minutes of it': screen('long screen.mp4', 24),
  };
}

/** Cores slow each other down, so each baseline is timed as the stage is: with all of them at work. */
const onEachCore = async (seconds: () => Promise<number>) =>
  mean(await Promise.all(Array.from({ length: availableParallelism() }, seconds)));

/** The processor time that ffmpeg takes to decode a file and throw the frames away. */
const decoderSeconds = (path: string, ...options: string[]) =>
  onEachCore(async () => {
    const args = ['-nostdin', '-benchmark', '-threads', '1', ...options, '-i', path, '-f', 'null', '-'];
    const { stderr } = await promisify(execFile)(findTool('ffmpeg'), args);
    const [, user, system] = /utime=([\d.]+)s stime=([\d.]+)s/.exec(stderr)!;
    return Number(user) + Number(system);
  });

/** From the start of a program to its end. */
const programSeconds = (tool: Tool, ...args: string[]) =>
  onEachCore(async () => {
    const times: number[] = [];
    for (let run = 0; run < 9; run++) times.push(await secondsTaken(() => runTool(tool, args)));
    return median(times);
  });

const modelSeconds = (precision: Precision) =>
  onEachCore(async () => {
    using host = new HostProcess();
    const model = { name: 'picture', files: await provideFiles(pictureModel.source, unwatchedJob) } as const;
    const trial = () => host.ask({ action: 'trial', model, placement: { ...onCpu(1), precision } }, 600);
    const times: number[] = [];
    for (let run = 0; run < 12; run++) times.push(await secondsTaken(trial));
    return median(times);
  });

async function* picture(kinds: ReturnType<typeof makeKinds>, pool: ModelPool): AsyncGenerator<Figure> {
  const [int8, fp32] = [await modelSeconds('int8'), await modelSeconds('fp32')];
  yield { name: 'The picture model, a frame on one core', value: 1000 * int8, unit: 'ms' };
  for (const [kind, { path, piece, times, seconds }] of Object.entries(kinds)) {
    // The first run on a kind of footage also tries the hardware decoder.
    await findingsOf(pictureStage, path, pool);
    let frames = 0;
    const taken = await secondsTaken(async () => {
      frames = evidenceIn(await findingsOf(pictureStage, path, pool)).length;
    });
    const [section] = await Array.fromAsync(
      sectionsOf({ path, media: await probe(path) }, 0, unwatchedJob.signal),
    );
    const everyFrame = times * (await decoderSeconds(piece));
    const wantedFrames = await {
      'chosen-packets': async () => everyFrame / 25,
      keyframes: () => decoderSeconds(path, '-skip_frame', 'nokey'),
      'reference-frames': () => decoderSeconds(path, '-skip_frame', 'noref'),
      'all-frames': async () => everyFrame,
    }[section!.plan.decode]();
    // Both baselines are given every core, with no overhead.
    const spent = taken * availableParallelism();
    yield { name: `Picture: ${kind}`, value: seconds / taken, unit: '× real time' };
    yield {
      name: '  against the decoder and model alone',
      value: spent / (wantedFrames + frames * int8),
      unit: '× as long',
      target: '1.3 or less',
    };
    yield {
      name: '  against decoding all, and fp32 once a second',
      value: (everyFrame + seconds * fp32) / spent,
      unit: '× as fast',
      target: '2 or more',
    };
  }
}

/** A small library's vectors are not yet in a slab, where a large one's are stored again. */
function bytesToBePacked(folder: string): number {
  using library = openLibrary(folder);
  const analyses = (['picture', 'speech'] as const).flatMap((channel) => library.analyses.unpacked(channel));
  return sum(
    analyses.flatMap(({ id }) => library.evidence.vectors(id)).map(({ vector }) => vector.length + 28),
  );
}

function* commandLine(scratch: string, camera: string): Generator<Figure> {
  let libraries = 0;
  const add = (path: string, ...flags: string[]) => {
    const [library, began] = [join(scratch, `library ${libraries++}`), performance.now()];
    rushesJson('add', path, '--speech-model', 'base', '--library', library, ...flags);
    return {
      seconds: (performance.now() - began) / 1000,
      bytes: bytesIn(library) + bytesToBePacked(library),
    };
  };
  const [talk, filmed, clip] = [
    interview(scratch, 5),
    join(scratch, 'filmed.mov'),
    join(scratch, 'clip.mp4'),
  ];
  ffmpeg('-i', camera, '-i', talk, '-shortest', '-c', 'copy', filmed);
  ffmpeg('-i', filmed, '-t', 2, '-c:v', 'copy', clip);
  add(clip);
  const small = add(clip);
  yield { name: 'rushes add: one clip of 2 s, all channels', value: small.seconds, unit: 's' };
  yield {
    name: 'rushes add: 5 minutes of talk, speech',
    value: 300 / add(talk, '--only', 'speech').seconds,
    unit: '× real time',
  };
  const whole = add(filmed);
  yield {
    name: 'rushes add: 2 minutes of 1080p with talk, all channels',
    value: 120 / whole.seconds,
    unit: '× real time',
  };
  yield {
    name: '  disk',
    value: (30 * (whole.bytes - small.bytes)) / 1e6,
    unit: 'MB an hour',
    target: 'under 15',
  };
  const only = (channels: string) => add(filmed, '--only', channels).seconds;
  yield {
    name: '  sound and text, against picture and speech, middle of three',
    value: median(Array.from({ length: 3 }, () => only('sound,text') / only('picture,speech'))),
    unit: '× as long',
    target: '1 or less',
  };
}

/** The whole command, since reading each file's header is much of the work. */
async function* shortClips(scratch: string): AsyncGenerator<Figure> {
  const [clip, card, folder] = ['clip.mp4', 'card', 'clips'].map((name) => join(scratch, name)) as [
    string,
    string,
    string,
  ];
  mkdirSync(card);
  for (let n = 0; n < CLIPS; n++) {
    copyFileSync(clip, join(card, `C${n}.MP4`));
    appendFileSync(join(card, `C${n}.MP4`), String(n));
  }
  const taken = await secondsTaken(() => rushesJson('add', card, '--only', 'picture', '--library', folder));
  yield { name: `rushes add: ${CLIPS} clips of 2 s, picture`, value: taken, unit: 's' };

  using library = openLibrary(folder);
  const model = library.evidence.vectorsOf(1, 'picture').length * (await modelSeconds('int8'));
  const keyframes = ['-nofind_stream_info', '-skip_frame', 'nokey'];
  const spent = (taken * availableParallelism()) / CLIPS;
  yield {
    name: '  against the decoder and model alone',
    value: spent / ((await decoderSeconds(clip, ...keyframes)) + model),
    unit: '× as long',
    target: '1.3 or less',
  };
  const programs =
    (await programSeconds('ffprobe', '-nofind_stream_info', '-show_streams', clip)) +
    (await programSeconds('ffmpeg', '-threads', '1', ...keyframes, '-i', clip, '-an', '-f', 'null', '-'));
  yield {
    name: '  against one ffprobe, one ffmpeg and the model',
    value: spent / (programs + model),
    unit: '× as long',
  };
}

export default async function* adding(scratch: string): AsyncIterable<Figure> {
  const kinds = makeKinds(scratch);
  {
    using pool = new ModelPool();
    yield* picture(kinds, pool);
  }
  yield* commandLine(scratch, kinds['1080p H.264, shots of 6 s'].path);
  yield* shortClips(scratch);
}
