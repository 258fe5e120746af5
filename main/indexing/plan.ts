import type { StageName } from '../base/evidence.ts';
import type { Analysis } from '../library/analyses.ts';
import { type Asset, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import type { LibraryFootage, Stage, StageChoices } from './stage.ts';
import { stagesOf } from './stages.ts';

export interface IndexRequest extends StageChoices {
  /** The whole library, if there are none. */
  assetIds?: Set<number>;
  only?: StageName[];
}

export interface Task {
  stage: Stage<LibraryFootage>;
  asset: Asset;
  version: string;
  /** Absent until the task is in the queue. */
  analysis?: Analysis;
}

export interface Plan {
  tasks: Task[];
  /** Analyses that nothing calls for any more. */
  obsolete: Analysis[];
}

export const footageOf = ({ id, media, audioChoice }: Asset, path: string): LibraryFootage => ({
  assetId: id,
  path,
  media,
  audioChoice,
});

function readPlan(library: Library, { assetIds, only, ...choices }: IndexRequest): Plan {
  const assets = library.assets.all().filter(({ id }) => assetIds?.has(id) ?? true);
  const analyses = Map.groupBy(library.analyses.all(), ({ assetId }) => assetId);
  const online = new Map<Asset, boolean>();
  const plan: Plan = { tasks: [], obsolete: [] };
  for (const stage of stagesOf(library).filter(({ channel }) => only?.includes(channel) ?? true)) {
    for (const asset of assets) {
      const version = stage.versionFor(footageOf(asset, asset.paths[0]!), choices);
      const earlier = analyses.get(asset.id)?.filter(({ channel }) => channel === stage.channel) ?? [];
      const analysis = earlier.find((candidate) => candidate.version === version);
      if (!version || analysis?.complete) {
        plan.obsolete.push(...earlier.filter((other) => other !== analysis));
      } else if (!analysis?.failure) {
        if (!online.has(asset)) online.set(asset, locate(asset).online);
        if (online.get(asset)) plan.tasks.push({ stage, asset, version, analysis });
      }
    }
  }
  return plan;
}

/** What is left to do and can be done now, cheapest stage first. It writes nothing. */
export const planWork = (library: Library, request: IndexRequest): Plan =>
  // Taking a lock for each of its small queries would cost several times what they do.
  library.atOneInstant(() => readPlan(library, request));

/** Records the plan, so that every process can see what is waiting. Only the holder of the indexing lock may. */
export function enqueue(library: Library, { tasks, obsolete }: Plan): void {
  library.atomically(() => {
    for (const { id } of obsolete) library.analyses.drop(id);
    for (const task of tasks)
      task.analysis ??= library.analyses.begin(task.asset.id, task.stage.channel, task.version);
  });
}

/** Batches of one stage each, in the order in which to run them: all stages of what the user asked for come first. */
export function inOrder(tasks: Task[], wanted: number[][]): Task[][] {
  const ranks = new Map(wanted.flatMap((ids, rank) => ids.map((id) => [id, rank])));
  return [...Map.groupBy(tasks, ({ asset }) => ranks.get(asset.id) ?? wanted.length)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, group]) => [...Map.groupBy(group, ({ stage }) => stage).values()]);
}
