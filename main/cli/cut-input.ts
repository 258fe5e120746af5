import { dirname, parse, resolve } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { readUtf8File } from '../base/text-file.ts';
import { parseJson, validate } from '../base/validate.ts';
import { givenCut } from '../cuts/schemas.ts';
import { addFilterOptions, type FilterOptions, filtersFrom } from './filter-options.ts';
import { type Session, userPath, warnAll } from './session.ts';
import { parseSeconds, parseSize, parseWhole } from './values.ts';

// Footage is named by its path alone: an asset's number means nothing in another library.
const cutFile = z.object({
  name: z.string().nullish(),
  settings: z.unknown().optional(),
  clips: z.array(
    z.object({ file: z.string().min(1), start: z.number(), end: z.number(), note: z.string().nullish() }),
  ),
});

/** A file of clips, whose paths may be relative to it. */
export function readCutFile(file: string) {
  const path = userPath(file);
  const { name, settings, clips } = validate(cutFile, parseJson(readUtf8File(path), file), file);
  const located = clips.map((clip) => ({
    ...clip,
    file: resolve(dirname(path), clip.file),
    note: clip.note ?? '',
  }));
  return validate(givenCut, { name: name?.trim() || parse(path).name, settings, clips: located }, file);
}

export interface SearchOptions extends FilterOptions {
  search?: string;
  limit?: number;
}

export const withSearchOptions = (command: Command): Command =>
  addFilterOptions(
    command
      .optionsGroup('Clips from a search:')
      .option('--search <query>', 'take what a search finds, best first')
      .option('--limit <count>', 'at most this many moments', parseWhole),
  );

/** The matches of the search that `options` ask for, if they ask for one, each with the query as its note. */
export async function cutOfSearch(session: Session, { search: query, limit, ...options }: SearchOptions) {
  const filters = filtersFrom(options);
  if (query === undefined) {
    if ([limit, ...Object.values(filters)].every((value) => value === undefined)) return undefined;
    throw new RushesError('invalid-input', 'Filters and --limit narrow a search, so they need --search.');
  }
  const { moments, notes } = await session.call('search', { query, filters, limit });
  warnAll(notes, 'Note: ');
  if (moments.length === 0) throw new RushesError('not-found', `Nothing matches "${query}".`);
  return { name: query, clips: moments.map((moment) => ({ ...moment, note: query })), refine: true };
}

/** The id of the saved list that has this name or number. */
export async function findList(session: Session, nameOrNumber: string): Promise<number> {
  const lists = await session.call('listCuts', {});
  const found = lists.filter(({ id, name }) => name === nameOrNumber || String(id) === nameOrNumber);
  if (found.length === 1) return found[0]!.id;
  if (found.length === 0)
    throw new RushesError('not-found', `There is no cut list "${nameOrNumber}". See: rushes cuts`);
  const byNumber = found.find(({ id }) => String(id) === nameOrNumber);
  if (byNumber) return byNumber.id;
  const numbers = found.map(({ id }) => id).join(' or ');
  throw new RushesError(
    'invalid-input',
    `Several cut lists are named "${nameOrNumber}". Give its number: ${numbers}.`,
  );
}

export interface SettingOptions {
  rate?: string;
  size?: { width: number; height: number };
  handles?: number;
}

export const withSettingOptions = (command: Command): Command =>
  command
    .option('--rate <fps>', 'the sequence’s frame rate, such as 23.976 (default: the fastest footage’s)')
    .option('--size <WxH>', 'the sequence’s frame size (default: that of most of the footage)', parseSize)
    .option('--handles <seconds>', 'add this much before and after each clip', parseSeconds);

/** Only those that were given, so that the rest stay as they are. */
export const settingsOf = ({ rate, size, handles }: SettingOptions): SettingOptions =>
  Object.fromEntries(Object.entries({ rate, size, handles }).filter(([, value]) => value !== undefined));
