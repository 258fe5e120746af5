import { pMapIterable } from 'p-map';
import { SPEAKER_SAMPLES } from '../../native-models/adapters/speaker.ts';
import { dot, toBytes, toUnitLength } from '../../native-models/vectors.ts';
import type { Evidence } from '../base/evidence.ts';
import type { Footage } from '../base/media-info.ts';
import type { VectorRow } from '../library/evidence.ts';
import type { Library } from '../library/library.ts';
import { readAudio, SAMPLE_RATE } from '../media/audio.ts';
import { lengthOf, middleOf, type Range } from '../time/ranges.ts';
import { withMeaning } from './speech-lines.ts';
import type { LibraryFootage, Stage, StageContext } from './stage.ts';
import { clusterVoices } from './voices/clustering.ts';
import { partingAt, stretchesOf } from './voices/stretches.ts';

/** The model hears this much, from the middle of each stretch of speech. */
const HEARD_SECONDS = SPEAKER_SAMPLES / SAMPLE_RATE;
const LEAST_HEARD_SECONDS = 0.3;
const CHUNK_SECONDS = 120;

/** The sound at the middle of each stretch. They are in order of their middles. */
async function* excerptsOf(footage: Footage, stretches: Range[], signal: AbortSignal) {
  if (stretches.length === 0) return;
  // Samples are counted from the file's start, so that they round alike wherever a run begins.
  const first = Math.max(0, Math.round(middleOf(stretches[0]!) * SAMPLE_RATE) - SPEAKER_SAMPLES);
  const blocks = readAudio(footage, { from: first / SAMPLE_RATE, blockSeconds: 2 * HEARD_SECONDS, signal });
  let [held, reached] = [new Float32Array(), first];
  try {
    for (const stretch of stretches) {
      const seconds = Math.min(HEARD_SECONDS, Math.max(LEAST_HEARD_SECONDS, lengthOf(stretch)));
      const end = Math.round((middleOf(stretch) + seconds / 2) * SAMPLE_RATE);
      while (reached < end) {
        const { value: block } = await blocks.next();
        if (!block) break;
        const kept = held.subarray(-2 * SPEAKER_SAMPLES);
        held = new Float32Array(kept.length + block.length);
        held.set(kept);
        held.set(block, kept.length);
        reached += block.length;
      }
      const last = held.length - (reached - end);
      const samples = held.slice(Math.max(0, last - Math.round(seconds * SAMPLE_RATE)), last);
      if (samples.some(Boolean)) yield { stretch, samples };
    }
  } finally {
    await blocks.return(undefined);
  }
}

/** Rows that say who speaks when, and one with a vector for each voice, where it is most itself. */
function turnsAndVoices(rows: VectorRow[]): Evidence[] {
  const prints = rows.map((row) => ({
    ...row,
    vector: toUnitLength(new Int8Array(row.vector)),
    seconds: lengthOf(row),
  }));
  const { voices, voiceOf } = clusterVoices(prints);
  const turns: Evidence[] = [];
  const typical: (Evidence & { likeness: number })[] = [];
  for (const [n, { start, end, vector }] of prints.entries()) {
    const voice = voiceOf[n]!;
    const speaker = String(voice + 1);
    const last = turns.at(-1);
    if (last?.speaker === speaker) last.end = Math.max(last.end, end);
    else turns.push({ start, end, speaker });
    const likeness = dot(vector, voices[voice]!);
    if (likeness > (typical[voice]?.likeness ?? -Infinity))
      typical[voice] = { start, end, speaker, vector: toBytes(voices[voice]!), likeness };
  }
  return [...turns, ...typical];
}

/** The recogniser runs two people's words into one sentence where one breaks in on the other. */
async function partSharedLines(library: Library, assetId: number, context: StageContext): Promise<void> {
  const part = partingAt(library.speakers.latestTurns(assetId));
  for (const line of library.evidence.of(assetId, 'speech')) {
    const parts = part(line);
    if (parts.length > 1) library.analyses.replace(line.id, await withMeaning(parts, context));
  }
}

/** Tells apart the voices of the lines that no subtitle gives a speaker for. `SpeakerStore` reads its rows. */
export const voicesStage = (library: Library): Stage<LibraryFootage> => ({
  channel: 'voices',
  task: 'Telling speakers apart',

  versionFor({ assetId }) {
    const hearing = library.transcripts.hearing(assetId);
    if (!hearing?.mix || !library.speakers.hasVoicesToTell(assetId)) return undefined;
    return ['cam++/2', hearing.audio, ...library.subtitles.digests(assetId)].join('|');
  },

  async *analyse(footage, from, { models, job }) {
    const { assetId, media } = footage;
    const printOf = await models.open('speaker', job);
    const stretches = library.evidence
      .of(assetId, 'speech')
      .flatMap((line) => (line.tag ? [] : stretchesOf(line.words!)))
      .filter((stretch) => middleOf(stretch) >= from)
      .sort((a, b) => middleOf(a) - middleOf(b));
    const mix = library.transcripts.hearing(assetId)?.mix;
    const prints = pMapIterable(
      excerptsOf({ ...footage, mix }, stretches, job.signal),
      async ({ stretch, samples }) => ({ ...stretch, vector: toBytes(await printOf(samples)) }),
      { concurrency: models.appetiteFor('speaker') },
    );
    let [evidence, reached]: [Evidence[], number] = [[], from];
    for await (const print of prints) {
      if (middleOf(print) >= reached + CHUNK_SECONDS) {
        yield { reached: (reached = middleOf(print)), evidence };
        evidence = [];
      }
      evidence.push(print);
    }
    yield { reached: media.duration, evidence };
    const stored = library.speakers.ungroupedPrints(assetId);
    yield { reached: media.duration, evidence: turnsAndVoices(stored) };
    await partSharedLines(library, assetId, { models, job });
  },
});
