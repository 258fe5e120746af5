import { type Command, Option } from 'commander';
import { cacheFolder } from '../base/folders.ts';
import type { Areas, Scores } from '../evaluation/scores.ts';
import { table } from './format.ts';
import { Session, userPath, warnAll } from './session.ts';
import { parseList } from './values.ts';

interface EvalOptions {
  predictions?: string;
  videos?: string;
  output?: string;
  only?: string[];
  speechModel?: string;
}

const rowOf = (name: string, { queries, precision, recall, iou }: Areas) => [
  name,
  queries,
  ...[precision, recall, iou].map((area) => area?.toFixed(2) ?? '-'),
];

function describeScores(scores: Scores, whyMissing: string): string {
  const slices = (['duration', 'format', 'modality'] as const).flatMap((kind) =>
    Object.entries(scores[kind]).map(([name, areas]) => rowOf(`${kind}: ${name}`, areas)),
  );
  return [
    table(['', 'Queries', 'Precision', 'Recall', 'IoU'], [rowOf('overall', scores.overall), ...slices]),
    ...(scores.empty > 0 ? [`Left out of precision, as nothing was found: ${scores.empty}.`] : []),
    ...(scores.missing > 0 ? [`Left out of all figures, as ${whyMissing}: ${scores.missing}.`] : []),
  ].join('\n');
}

export function registerEvalCommands(program: Command): void {
  program
    .command('eval')
    .description('score predictions, or Rushes itself, against ground truth in the format of VUE-TR')
    .argument('<truth>', 'the ground truth, as JSON')
    .addOption(
      new Option('--predictions <file>', 'score these').conflicts([
        'videos',
        'output',
        'only',
        'speechModel',
      ]),
    )
    .option('--videos <folder>', 'index and search these, each named after its video_id')
    .option('-o, --output <file>', 'save the predictions that Rushes makes')
    .option('--only <channels>', 'index any of picture,speech,sound,text', parseList)
    .option('--speech-model <size>', 'tiny, base or small')
    .action(
      async (file: string, { predictions, videos, output, ...indexing }: EvalOptions, command: Command) => {
        // A benchmark's videos do not belong among the user's footage. `--library` still overrides this.
        command.setOptionValue('library', cacheFolder('evaluation'));
        using session = new Session(command);
        const truth = userPath(file);
        if (predictions) {
          const scores = await session.call('scorePredictions', {
            truth,
            predictions: userPath(predictions),
          });
          return session.show(scores, () => describeScores(scores, 'they have no prediction'));
        }
        if (!videos) command.error('error: give --predictions or --videos');
        const request = { truth, videos: userPath(videos), output: output && userPath(output), ...indexing };
        const result = await session.call('evaluate', request);
        warnAll(result.problems);
        session.show(result, () => describeScores(result, 'their video is not in the folder'));
      },
    );
}
