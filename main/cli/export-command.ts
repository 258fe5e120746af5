import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { RushesError } from '../base/errors.ts';
import {
  type Editor,
  EDITORS,
  type ExportOptions,
  extensionOf,
  type Format,
  FORMATS,
} from '../cuts/targets.ts';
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
import { printable } from './format.ts';
import { inSession, type Session, userPath, warnAll } from './session.ts';

interface Options
  extends SettingOptions, SearchOptions, Pick<ExportOptions, 'sourceTimecode' | 'turnRotated'> {
  list?: string;
  file?: string;
  for?: Editor;
  format?: Format;
  output: string;
  dryRun?: boolean;
}

async function subjectOf(session: Session, cuts: string | undefined, options: Options) {
  const { list, search, file } = options;
  if ([cuts, list, search, file].filter((given) => given !== undefined).length !== 1) {
    throw new RushesError(
      'invalid-input',
      'Name one thing to export: a file of clips, --list, --search or --file.',
    );
  }
  const found = await cutOfSearch(session, options);
  if (found) return { cut: found };
  if (cuts !== undefined) return { cut: readCutFile(cuts) };
  if (list !== undefined) return { id: await findList(session, list) };
  return { file: userPath(file!) };
}

function formatNamedBy(extension: string): Format {
  const format = FORMATS.find((each) => extensionOf({ editor: 'other', format: each }) === extension);
  if (format) return format;
  throw new RushesError('invalid-input', `Say which editor the export is for: --for ${EDITORS.join('|')}`);
}

async function runExport(session: Session, cuts: string | undefined, options: Options): Promise<void> {
  const output = userPath(options.output);
  if (cuts !== undefined && userPath(cuts) === output) {
    throw new RushesError('invalid-input', `${cuts} holds the clips to export. Choose another name.`);
  }
  const named = extname(output).slice(1).toLowerCase();
  const format = options.format ?? (options.for ? undefined : formatNamedBy(named));

  const request = {
    ...(await subjectOf(session, cuts, options)),
    settings: settingsOf(options),
    editor: options.for,
    format,
    sourceTimecode: options.sourceTimecode,
    turnRotated: options.turnRotated,
    output,
  };
  const { extension, files, warnings } = await session.call('previewExport', request);
  if (extension !== named) warnings.push(`This format is opened by its extension, .${extension}.`);
  warnAll(warnings, 'Note: ');
  if (!options.dryRun) await session.call('exportCut', request);
  const verb = options.dryRun ? 'Would write' : 'Wrote';
  session.show({ files, warnings }, () => files.map((file) => `${verb} ${printable(file)}`).join('\n'));
}

export function registerExportCommand(program: Command): void {
  const command = program
    .command('export')
    .summary('write clips as a sequence for an editor, or as markers, subtitles or video')
    .argument('[cuts]', 'a JSON file: {name, clips: [{file, start, end, note?}]}, in seconds')
    .option('--list <name>', 'export a saved cut list')
    .option('--file <media>', 'export the whole of one file, such as its transcript')
    .addOption(new Option('--for <editor>', 'the editor, which chooses the format').choices(EDITORS))
    .addOption(new Option('--format <format>', 'a format in place of the editor’s best').choices(FORMATS))
    .requiredOption('-o, --output <file>', 'the file to write');
  withSettingOptions(command)
    .addOption(
      new Option(
        '--source-timecode <reading>',
        'ignore the files’ timecode, or read it as drop-frame',
      ).choices(['zero', 'drop-frame']),
    )
    .option('--turn-rotated', 'in Final Cut 7 XML, turn footage that carries a rotation flag')
    .option('--dry-run', 'say what would be written and what it cannot carry, and write nothing');
  withSearchOptions(command).action(inSession(runExport));
}
