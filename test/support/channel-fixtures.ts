import type { Channel, Evidence } from '../../main/base/evidence.ts';
import { type Job, unwatchedJob } from '../../main/base/job.ts';
import type { Stage } from '../../main/indexing/stage.ts';
import type { Findings } from '../../main/library/analyses.ts';
import type { Library } from '../../main/library/library.ts';
import { probe } from '../../main/media/probe.ts';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import type { ModelName } from '../../native-models/models.ts';

/** Adds an asset that has this evidence and no file, and returns its id. */
export function addEvidence(library: Library, channel: Channel, evidence: Evidence[]): number {
  const duration = evidence.reduce((latest, { end }) => Math.max(latest, end), 0);
  const assetId = library.assets.create(crypto.randomUUID(), {
    container: 'mov',
    duration,
    origin: 0,
    audio: [],
  });
  const analysis = library.analyses.begin(assetId, channel, 'test');
  library.analyses.append(analysis.id, { reached: duration, evidence });
  library.analyses.complete(analysis);
  return assetId;
}

/** All that a stage finds in a file. */
export async function findingsOf(
  stage: Stage,
  path: string,
  models: ModelPool,
  from = 0,
): Promise<Findings[]> {
  const footage = { path, media: await probe(path) };
  return Array.fromAsync(stage.analyse(footage, from, { models, job: unwatchedJob }));
}

export const evidenceIn = (findings: Findings[]): Evidence[] => findings.flatMap(({ evidence }) => evidence);

/** Expressions for ffmpeg's `aevalsrc` that the sound model knows by these names. */
export const SYNTHETIC_SOUNDS = {
  siren:
    '0.3*(sin(2*PI*950*t-700*cos(PI*t))+0.4*sin(4*PI*950*t-1400*cos(PI*t))+0.2*sin(6*PI*950*t-2100*cos(PI*t)))',
  beep: '0.3*sin(2*PI*1800*t)*lt(mod(t,2),0.4)',
};

/** A pool that keeps what each model was given. */
export class WatchedPool extends ModelPool {
  readonly inputs: [name: ModelName, input: unknown][] = [];

  protected override async start(name: ModelName, job: Job) {
    const run = await super.start(name, job);
    return (input: unknown) => {
      this.inputs.push([name, input]);
      return run(input);
    };
  }
}
