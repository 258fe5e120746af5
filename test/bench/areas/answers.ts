import { join } from 'node:path';
import { toBytes } from '../../../native-models/vectors.ts';
import { dispatch } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { lineOfCue } from '../../../main/indexing/cue-lines.ts';
import { addEvidence } from '../../support/channel-fixtures.ts';
import { rushesJson } from '../../support/command-line.ts';
import { FLOOD } from '../../support/flood.ts';
import { type Benchmark, secondsTaken } from '../benchmark.ts';
import { slowestOf } from '../latency.ts';

const HOURS = 100;
const LINES_AN_HOUR = 900;
const LINE_SECONDS = 3600 / LINES_AN_HOUR;

const WHO = [
  'My neighbour',
  'The council',
  'Our oldest driver',
  'The harbour master',
  'A teacher',
  'The baker',
];
const DID = ['mended', 'complained about', 'photographed', 'sold', 'inspected', 'painted', 'paid for'];
const WHAT = ['the old mill', 'a fishing boat', 'the flooded cellar', 'the school roof', 'two tractors'];
const WHEN = ['last spring', 'before the election'];
const TALK = WHO.flatMap((who) =>
  DID.flatMap((did) => WHAT.flatMap((what) => WHEN.map((when) => `${who} ${did} ${what} ${when}.`))),
);
const TESTIMONY = [...FLOOD.farmer.slice(3), ...FLOOD.mayor];

const QUESTIONS = [
  'What did the interviewees say about the flood?',
  'Who mended the school roof?',
  'What happened during the flood?',
];
const CLAIMS = ['The bridge was shut after the flood.', 'A teacher sold three tractors.'];

/** An hour a file, of a few hundred sentences in changing order, with their real vectors. Every fifth file tells of a flood. */
async function fill(workspace: Workspace): Promise<void> {
  const { library, models } = workspace;
  const texts = [...TALK, ...TESTIMONY];
  const vectors = (await (await models.open('sentence', unwatchedJob))(texts)).map(toBytes);
  for (let hour = 0; hour < HOURS; hour++) {
    const lines = Array.from({ length: LINES_AN_HOUR }, (_, n) => {
      const testifies = hour % 5 === 0 && n >= 400 && n < 404;
      const which = testifies
        ? TALK.length + ((hour + n) % TESTIMONY.length)
        : (hour * 131 + n * 37) % TALK.length;
      const cue = { start: n * LINE_SECONDS, end: (n + 1) * LINE_SECONDS - 0.4, text: texts[which]! };
      return { ...lineOfCue(cue), vector: vectors[which] };
    });
    const assetId = addEvidence(library, 'speech', lines);
    library.assets.recordFile({
      path: join(library.folder, `interview ${hour}.mov`),
      size: 1,
      modified: 1,
      assetId,
      failure: null,
    });
  }
}

const benchmark: Benchmark = async function* (scratch) {
  using workspace = new Workspace(scratch);
  await fill(workspace);
  async function ask(question: string) {
    const { statements } = await dispatch('ask', { question }, workspace, unwatchedJob);
    if (statements.length === 0) throw new Error(`"${question}" got no answer, so its time means nothing.`);
  }
  yield {
    name: `Slowest answer over ${HOURS} hours of transcripts, no language model`,
    value: (await slowestOf(QUESTIONS, ask)) / 1000,
    unit: 's',
    target: 'under 5',
  };
  yield {
    name: 'An answer from the command line, with start-up and model loading',
    value: await secondsTaken(() => rushesJson('ask', QUESTIONS[0]!, '--library', scratch)),
    unit: 's',
  };
  yield {
    name: `Slowest check of one sentence over ${HOURS} hours`,
    value:
      (await slowestOf(CLAIMS, (claim) => dispatch('verify', { claim }, workspace, unwatchedJob))) / 1000,
    unit: 's',
  };
};

export default benchmark;
