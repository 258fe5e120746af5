// How well speakers are told apart, on conversations spliced from the read speech in the shared data.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { SAMPLE_RATE } from '../../../main/media/audio.ts';
import { lengthOf, type Range } from '../../../main/time/ranges.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { sharedPath } from '../../support/shared.ts';
import { type Figure, secondsTaken } from '../benchmark.ts';

interface Utterance {
  file: string;
  speaker?: string;
}

type Turn = Range & { speaker: string };

const CAST_SIZES = [2, 2, 3, 4, 6];
const TURNS_EACH = 3;
/** Turns are cut to these lengths in turn, and follow each other after a breath. */
const TURN_SECONDS = [8, 3, 5, 2, 6];
const GAP_SECONDS = 0.2;
/** One small, noisy room for everybody: its echo, and pink noise about 15 dB below the voices. */
const ROOM =
  'aecho=0.8:0.9:23|51|94:0.4|0.3|0.2[voices];anoisesrc=c=pink:r=16000:a=0.06:seed=1[noise];[voices][noise]amix=duration=first';
const RAW = ['-f', 'f32le', '-ar', SAMPLE_RATE, '-ac', 1];

function splice(utterances: Utterance[], path: string, filters: string): Turn[] {
  const [parts, turns]: [Buffer[], Turn[]] = [[], []];
  for (const [n, { file, speaker }] of utterances.entries()) {
    const cut = `silenceremove=1:0:-40dB,atrim=end=${TURN_SECONDS[n % TURN_SECONDS.length]},apad=pad_dur=${GAP_SECONDS}`;
    parts.push(ffmpeg('-i', sharedPath('data/speech', file), '-af', cut, ...RAW, '-'));
    const start = turns.at(-1)?.end ?? 0;
    turns.push({ start, end: start + parts.at(-1)!.length / 4 / SAMPLE_RATE, speaker: speaker! });
  }
  writeFileSync(`${path}.raw`, Buffer.concat(parts));
  ffmpeg(...RAW, '-i', `${path}.raw`, '-filter_complex', filters, path);
  return turns;
}

/** Each recognised word's true speaker, and the one that Rushes gives it. */
async function wordsOf(workspace: Workspace, file: string, turns: Turn[]) {
  const { lines } = await dispatch('transcript', { file }, workspace, unwatchedJob);
  return lines.flatMap(({ words, speaker }) =>
    words!.map((word) => ({
      given: speaker,
      real: turns.findLast(({ start }) => start <= word.start + lengthOf(word) / 2)!.speaker,
    })),
  );
}

/** Pairs each given speaker with one true speaker at most, the largest agreement first. */
function pairings(words: Awaited<ReturnType<typeof wordsOf>>) {
  const agreements = [...Map.groupBy(words, ({ given, real }) => `${given} ${real}`).values()];
  const pairs: { given: string; real: string; words: number }[] = [];
  for (const own of agreements.sort((a, b) => b.length - a.length)) {
    const { given, real } = own[0]!;
    if (given && !pairs.some((pair) => pair.given === given || pair.real === real))
      pairs.push({ given, real, words: own.length });
  }
  return pairs;
}

const percent = (name: string, part: number, whole: number): Figure => ({
  name,
  value: (100 * part) / whole,
  unit: `% of ${whole}`,
});

export default async function* speakers(scratch: string): AsyncIterable<Figure> {
  const labels = sharedPath('data/speech/labels.jsonl');
  if (!existsSync(labels)) return console.warn(`  Skipped: ${labels} does not exist.`);
  const utterances = readFileSync(labels, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Utterance);
  // The thresholds were chosen on the speakers with even numbers.
  const people = [
    ...Map.groupBy(
      utterances.filter(({ speaker }) => Number(speaker) % 2 === 1),
      ({ speaker }) => speaker,
    ).values(),
  ].filter(({ length }) => length >= 2 * TURNS_EACH);

  mkdirSync(join(scratch, 'footage'));
  let cast = 0;
  const casts = CAST_SIZES.map((size) => Array.from({ length: size }, () => people[cast++ % people.length]!));
  const [clean, noisy] = ['anull', ROOM].map((filters, take) =>
    casts.map((own, n) => {
      const order = Array.from({ length: TURNS_EACH }, (_, round) =>
        own.map((person) => person[take * TURNS_EACH + round]!),
      );
      const file = join(scratch, 'footage', `${take}-${n}.wav`);
      return { file, size: own.length, turns: splice(order.flat(), file, filters) };
    }),
  );
  using workspace = new Workspace(join(scratch, 'library'));
  const add = (stage: 'speech' | 'voices') =>
    dispatch(
      'add',
      { paths: [...clean!, ...noisy!].map(({ file }) => file), only: [stage], speechModel: 'base' },
      workspace,
      unwatchedJob,
    );
  await add('speech');
  const seconds = [...clean!, ...noisy!].reduce((sum, { turns }) => sum + turns.at(-1)!.end, 0);
  yield {
    name: 'Tell speakers apart in unbroken talk',
    value: seconds / (await secondsTaken(() => add('voices'))),
    unit: '× real time',
  };

  for (const [name, conversations] of Object.entries({ clean: clean!, 'in a noisy room': noisy! })) {
    let [right, all, counted] = [0, 0, 0];
    for (const { file, size, turns } of conversations) {
      const words = await wordsOf(workspace, file, turns);
      right += pairings(words).reduce((sum, pair) => sum + pair.words, 0);
      all += words.length;
      counted += Number(new Set(words.map(({ given }) => given)).size === size);
    }
    yield percent(`Words with the right speaker, ${name}`, right, all);
    yield percent(`Conversations with the right number of speakers, ${name}`, counted, conversations.length);
  }

  // Every other person is named in the clean conversations, so that the rest are strangers.
  const named = new Set<string>();
  for (const { file, turns } of clean!) {
    for (const { given, real } of pairings(await wordsOf(workspace, file, turns)).filter(
      (_, n) => n % 2 === 0,
    )) {
      await dispatch(
        'nameSpeaker',
        { file, speaker: given, name: `Reader ${real}` },
        workspace,
        unwatchedJob,
      );
      named.add(real);
    }
  }
  const words = (await Promise.all(noisy!.map(({ file, turns }) => wordsOf(workspace, file, turns)))).flat();
  const theirs = words.filter(({ real }) => named.has(real));
  const isRight = ({ given, real }: (typeof words)[number]) => given === `Reader ${real}`;
  const withName = words.filter(({ given }) => given?.startsWith('Reader'));
  yield percent(
    "Named people's words that get their name in another file",
    theirs.filter(isRight).length,
    theirs.length,
  );
  yield percent(
    'Words that get a name there, and the right one',
    withName.filter(isRight).length,
    withName.length,
  );
}
