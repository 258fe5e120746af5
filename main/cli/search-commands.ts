import { basename } from 'node:path';
import type { Command } from 'commander';
import { RushesError } from '../base/errors.ts';
import { driveOf } from '../base/paths.ts';
import type { Moment, Reasoning, SearchResult } from '../search/moment.ts';
import { formatClock } from '../time/clock.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { addFilterOptions, type FilterOptions, filtersFrom } from './filter-options.ts';
import { counted, printable, table } from './format.ts';
import { warnOfGaps } from './library-commands.ts';
import { describePlace } from './library-wording.ts';
import { inSession, userPath, warnAll } from './session.ts';
import { parseList, parseSeconds, parseWhole } from './values.ts';

interface SearchFlags extends FilterOptions {
  only?: string[];
  like?: string;
  at?: number;
  weaker?: boolean;
  deep?: boolean;
  limit?: number;
  batch?: string;
}

const MOST_REASON_CHARACTERS = 70;
const TABLE_ROWS = 20;

function why({ reasons }: Moment): string {
  const text = reasons.map(({ kind, text }) => (text ? `${kind}: ${text}` : kind)).join('; ');
  return text.length > MOST_REASON_CHARACTERS
    ? `${text.slice(0, MOST_REASON_CHARACTERS - 1).toWellFormed()}…`
    : text;
}

function tableOf(moments: Moment[]): string {
  const files = Map.groupBy(new Set(moments.map(({ file }) => file)), (file) => basename(file));
  const nameOf = ({ file, online }: Moment) =>
    `${files.get(basename(file))!.length > 1 ? file : basename(file)}${online ? '' : ` (${describePlace(online, driveOf(file))})`}`;
  return table(
    ['File', 'From', 'Timecode', 'Length', 'Score', 'Why'],
    moments.map((moment) => [
      nameOf(moment),
      formatClock(moment.start),
      moment.timecode,
      `${(moment.end - moment.start).toFixed(1)} s`,
      `${Math.floor(moment.score * 100)}%`,
      why(moment),
    ]),
  );
}

function explain({ model, intent, narrative, evidence }: Reasoning): string {
  const lines = evidence.map(
    ({ start, text, isKey }) => `${isKey ? '>' : ' '} ${formatClock(start)}  ${text}`,
  );
  return [`Read by ${model}. ${intent}`, narrative, ...lines].map(printable).join('\n');
}

function describe({ moments, weaker, reasoning }: SearchResult, showWeaker = false): string {
  const found = moments.length > 0 ? tableOf(moments) : 'Nothing matches.';
  const matches = reasoning ? `${explain(reasoning)}\n\n${found}` : found;
  if (weaker.length === 0) return matches;
  return showWeaker
    ? `${matches}\n\nWeaker results:\n${tableOf(weaker)}`
    : `${matches}\n${counted(weaker.length, 'weaker result')}: see them with --weaker.`;
}

export function registerSearchCommands(program: Command): void {
  const search = program
    .command('search')
    .description('find moments by what is seen, said, heard or written')
    .argument('[words...]', 'what to look for; put an exact phrase in quotation marks: \'"good morning"\'')
    .option('--only <channels>', 'some of picture, speech, sound and text, with commas between', parseList)
    .option('--like <file>', 'in place of words: look for pictures like this image, or this video at --at')
    .option('--at <seconds>', 'the time of the frame for --like', parseSeconds)
    .option('--deep', 'have the language model read the best passages, choose, and say why')
    .option('--weaker', 'also list what came near')
    .option(
      '--limit <count>',
      `the most moments to give (default: ${TABLE_ROWS} in a table, 200 in JSON)`,
      parseWhole,
    )
    .option(...BATCH_OPTION);
  addFilterOptions(search).action(
    inSession(async (session, words: string[], flags: SearchFlags) => {
      const { in: within, ...filters } = filtersFrom(flags);
      const shared = {
        in: within,
        filters,
        channels: flags.only,
        limit: flags.limit,
        deep: flags.deep,
      };
      if (flags.batch) {
        if (words.length > 0) throw new RushesError('invalid-input', 'Give words or --batch, not both.');
        return runBatch(flags.batch, (request) => session.call('search', { ...shared, ...request }));
      }
      const result = await session.call('search', {
        ...shared,
        limit: flags.limit ?? (session.json ? undefined : TABLE_ROWS),
        query: words.join(' '),
        example: flags.like && { image: userPath(flags.like), time: flags.at },
      });
      session.show(result, () => describe(result, flags.weaker));
      warnAll(result.notes);
      if (result.moments.length === 0) await warnOfGaps(session);
    }),
  );
}
