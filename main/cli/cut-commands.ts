import { basename } from 'node:path';
import type { Command } from 'commander';
import { RushesError } from '../base/errors.ts';
import { sum } from '../base/numbers.ts';
import type { CutList } from '../cuts/saved-lists.ts';
import { formatClock } from '../time/clock.ts';
import { framesOf, secondsAt } from '../time/frames.ts';
import { lengthOf } from '../time/ranges.ts';
import { formatRate } from '../time/rates.ts';
import { rateOf, sourceTimecode } from '../time/timecode.ts';
import {
  cutOfSearch,
  findList,
  readCutFile,
  type SearchOptions,
  type SettingOptions,
  settingsOf,
  withSearchOptions,
  withSettingOptions,
} from './cut-input.ts';
import { counted, printable, table } from './format.ts';
import { inSession, userPath } from './session.ts';
import { parseSeconds } from './values.ts';

const LIST_ARGUMENT = ['<list>', 'a cut list’s name or number'] as const;

function headline({ id, name, clips, sequence, settings }: CutList): string {
  const seconds = sum(clips.map(lengthOf));
  const facts = [
    counted(clips.length, 'clip'),
    formatClock(seconds),
    `${sequence.width}x${sequence.height} at ${formatRate(sequence.rate)} fps`,
    ...(settings.handles ? [`${settings.handles} s handles`] : []),
  ];
  return `Cut list ${id}, "${printable(name)}": ${facts.join(', ')}`;
}

function describeList(list: CutList): string {
  if (list.clips.length === 0) return headline(list);
  const rows = list.clips.map((clip, index) => {
    const media = list.media[clip.assetId]!;
    const out = secondsAt(framesOf(clip, rateOf(media)).out, rateOf(media));
    const name = basename(clip.file) + (clip.online ? '' : ' (offline)');
    return [index + 1, name, sourceTimecode(media, clip.start), sourceTimecode(media, out), clip.note];
  });
  return `${headline(list)}\n\n${table(['Clip', 'File', 'In', 'Out', 'Note'], rows)}`;
}

function registerReading(cuts: Command): void {
  cuts
    .command('list', { isDefault: true })
    .description('list the saved cut lists')
    .action(
      inSession(async (session) => {
        session.show(await session.call('listCuts', {}), (lists) =>
          lists.length === 0
            ? 'There are no cut lists yet. Make one with: rushes cuts create NAME --search QUERY'
            : table(
                ['Number', 'Name', 'Clips', 'Length'],
                lists.map((list) => [list.id, list.name, list.clipCount, formatClock(list.seconds)]),
              ),
        );
      }),
    );

  cuts
    .command('show')
    .description('show a cut list’s clips')
    .argument(...LIST_ARGUMENT)
    .action(
      inSession(async (session, list: string) => {
        session.show(await session.call('getCut', { id: await findList(session, list) }), describeList);
      }),
    );
}

function registerListChanges(cuts: Command): void {
  const create = cuts
    .command('create')
    .description('save a new cut list')
    .argument('<name>')
    .option('--from <cuts>', 'fill it from a JSON file of clips');
  withSearchOptions(withSettingOptions(create)).action(
    inSession(async (session, name: string, options: SettingOptions & SearchOptions & { from?: string }) => {
      if (options.from && options.search)
        throw new RushesError('invalid-input', 'Give --from or --search, not both.');
      const read = options.from ? readCutFile(options.from) : undefined;
      const found = await cutOfSearch(session, options);
      const settings = { ...read?.settings, ...settingsOf(options) };
      session.show(await session.call('createCut', { ...read, ...found, name, settings }), headline);
    }),
  );

  const set = cuts
    .command('set')
    .description('rename a cut list, or change its sequence')
    .argument(...LIST_ARGUMENT)
    .option('--name <name>', 'its new name')
    .option('--follow-footage', 'forget the rate and size that were set');
  withSettingOptions(set).action(
    inSession(
      async (session, list: string, options: SettingOptions & { name?: string; followFootage?: true }) => {
        const { id, settings: old } = await session.call('getCut', { id: await findList(session, list) });
        const settings = {
          ...(options.followFootage ? { handles: old.handles } : old),
          ...settingsOf(options),
        };
        session.show(await session.call('saveCut', { id, name: options.name, settings }), headline);
      },
    ),
  );

  cuts
    .command('delete')
    .description('delete a cut list; its footage is not touched')
    .argument(...LIST_ARGUMENT)
    .action(
      inSession(async (session, list: string) => {
        const deleted = await session.call('deleteCut', { id: await findList(session, list) });
        session.show(deleted, ({ id }) => `Deleted cut list ${id}.`);
      }),
    );
}

function registerClipChanges(cuts: Command): void {
  cuts
    .command('add')
    .description('add a clip to the end of a cut list')
    .argument(...LIST_ARGUMENT)
    .argument('<file>', 'a file in the library')
    .argument('<start>', 'seconds from its first frame', parseSeconds)
    .argument('<end>', 'seconds from its first frame', parseSeconds)
    .option('--note <text>', 'a note, which becomes a marker')
    .action(
      inSession(
        async (
          session,
          list: string,
          file: string,
          start: number,
          end: number,
          { note }: { note?: string },
        ) => {
          const clips = [{ file: userPath(file), start, end, note }];
          session.show(
            await session.call('appendToCut', { id: await findList(session, list), clips }),
            headline,
          );
        },
      ),
    );

  cuts
    .command('remove')
    .description('take clips out of a cut list')
    .argument(...LIST_ARGUMENT)
    .argument('<clips...>', 'their numbers, as "rushes cuts show" gives them')
    .action(
      inSession(async (session, list: string, numbers: string[]) => {
        const { id, clips } = await session.call('getCut', { id: await findList(session, list) });
        const unknown = numbers.find((number) => !clips[Number(number) - 1]);
        if (unknown !== undefined) throw new RushesError('not-found', `That list has no clip ${unknown}.`);
        const removed = new Set(numbers.map(Number));
        const kept = clips.filter((_clip, index) => !removed.has(index + 1));
        session.show(await session.call('saveCut', { id, clips: kept }), headline);
      }),
    );
}

export function registerCutCommands(program: Command): void {
  const cuts = program.command('cuts').description('list, show and change saved cut lists');
  registerReading(cuts);
  registerListChanges(cuts);
  registerClipChanges(cuts);
}
