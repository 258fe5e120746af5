import { Argument, type Command } from 'commander';
import type { Verdict } from '../../native-models/device-trial.ts';
import type { ResultOf } from '../api/commands.ts';
import { type Settings, settingsSchema } from '../base/settings.ts';
import { megabytes, table } from './format.ts';
import { inSession, userPath } from './session.ts';

/** The language model has a command of its own. */
const SETTINGS = settingsSchema.keyof().exclude(['languageModel']).options;
const PATH_SETTINGS: (keyof Settings)[] = ['modelsFolder', 'ffmpeg', 'ffprobe'];

const describeVerdict = (verdict: Verdict) =>
  'problem' in verdict
    ? `not usable: ${verdict.problem}`
    : `${verdict.speedUp.toPrecision(2)} times the CPU's speed, at ${verdict.precision}`;

function describeComputer({ tools, devices, models, speechModel, folders }: ResultOf<'doctor'>): string {
  const trials = [
    ...Object.entries(devices).map(([device, verdict]) => [device, 'First check', describeVerdict(verdict)]),
    ...models.flatMap(({ purpose, trials }) =>
      Object.entries(trials).map(([device, verdict]) => [device, purpose, describeVerdict(verdict)]),
    ),
  ];
  return [
    table(
      ['Tool', 'Version', 'Path'],
      Object.entries(tools).map(([tool, found]) =>
        found.ok ? [tool, found.value.version, found.value.path] : [tool, 'missing', found.error.message],
      ),
    ),
    table(
      ['For', 'Model', 'Licence', 'Size', 'Runs on'],
      models.map((model) => [
        model.purpose,
        model.title,
        model.licence,
        megabytes(model.bytes),
        model.present ? model.device : 'not downloaded',
      ]),
    ),
    trials.length > 0 ? table(['Device', 'Tried with', 'Result'], trials) : 'No graphics device was tried.',
    `Speech model: ${speechModel ?? 'chosen at the first transcription'}\nSettings and library: ${folders.home}\nModels: ${folders.cache}`,
  ].join('\n\n');
}

export function registerModelCommands(program: Command): void {
  program
    .command('doctor')
    .description('show the ffmpeg, models and graphics devices that Rushes uses here')
    .option('--try-devices', 'try each graphics device again, as after a new driver')
    .action(
      inSession(async (session, flags: { tryDevices?: boolean }) => {
        if (flags.tryDevices) await session.call('tryDevices', {});
        const report = await session.call('doctor', {});
        session.show(report, describeComputer);
        if (Object.values(report.tools).some(({ ok }) => !ok)) process.exitCode = 1;
      }),
    );

  program
    .command('settings')
    .description('show the settings, or change one')
    .addArgument(new Argument('[name]').choices(SETTINGS))
    .argument('[value]', 'the new value, or "auto" to let Rushes choose')
    .action(
      inSession(async (session, name: (typeof SETTINGS)[number] | undefined, value: string | undefined) => {
        if (name && value !== undefined) {
          await session.call('changeSettings', {
            [name]: value === 'auto' ? null : PATH_SETTINGS.includes(name) ? userPath(value) : value,
          });
        }
        session.show(await session.call('settings', {}), (settings) =>
          table(
            ['Setting', 'Value'],
            (name ? [name] : SETTINGS).map((key) => [key, String(settings[key] ?? 'auto')]),
          ),
        );
      }),
    );
}
