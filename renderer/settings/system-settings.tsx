import { useMutation } from '@tanstack/react-query';
import type { Device } from '../../main/base/settings.ts';
import type { Verdict } from '../../native-models/device-trial.ts';
import { call } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Line } from '../ui/form.tsx';
import { Spinner } from '../ui/states.tsx';
import {
  changeSettings,
  type Computer,
  DEVICE_NAMES,
  lookAgain,
  PathSetting,
  WithComputer,
} from './computer.tsx';

function Devices({ computer }: { computer: Computer }) {
  const trying = useMutation({ mutationFn: () => call('tryDevices', {}), onSettled: lookAgain });
  const verdicts = Object.entries(computer.devices) as [Device, Verdict][];
  const chosen = computer.settings.device;
  const usable = verdicts.filter(([, verdict]) => !('problem' in verdict)).map(([device]) => device);
  const offered = new Set<Device>(['cpu', ...usable, ...(chosen ? [chosen] : [])]);
  return (
    <>
      <Choice<Device | ''>
        label="Run models on"
        value={chosen}
        options={[
          ['', 'Automatic: whichever is fastest'],
          ...[...offered].map((device) => [device, DEVICE_NAMES[device]] as const),
        ]}
        hint="A graphics card is used only if its results agree with the processor’s."
        onChange={(device) => changeSettings({ device: device || null })}
      />
      <Line label="Graphics card" hint={trying.error?.message}>
        <ul className="grow">
          {verdicts.length === 0 && <li className="faint">None can be used on this system.</li>}
          {verdicts.map(([device, verdict]) => (
            <li key={device} className="clipped" title={'problem' in verdict ? verdict.problem : undefined}>
              {DEVICE_NAMES[device]}{' '}
              <span className="faint">
                {'problem' in verdict
                  ? `is not usable: ${verdict.problem}`
                  : `runs at ${verdict.speedUp.toPrecision(2)} times the processor’s speed`}
              </span>
            </li>
          ))}
        </ul>
        <Button disabled={trying.isPending} onClick={() => trying.mutate()}>
          {trying.isPending && <Spinner />}
          Try again
        </Button>
      </Line>
    </>
  );
}

export function SystemSettings() {
  return (
    <WithComputer>
      {(computer) => (
        <div className="form">
          <Devices computer={computer} />
          {(['ffmpeg', 'ffprobe'] as const).map((tool) => {
            const found = computer.tools[tool];
            return (
              <PathSetting
                key={tool}
                name={tool}
                label={tool}
                computer={computer}
                otherwise={found.ok ? found.value.path : 'Not found'}
                hint={
                  found.ok ? (
                    `Version ${found.value.version}`
                  ) : (
                    <span className="danger">{found.error.message}</span>
                  )
                }
              />
            );
          })}
        </div>
      )}
    </WithComputer>
  );
}
