import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { InputOf, ResultOf } from '../../main/api/commands.ts';
import type { Device } from '../../main/base/settings.ts';
import { queries } from '../app/queries.ts';
import { call, desktop } from '../bridge/calls.ts';
import { restartIndexing } from '../library/library.ts';
import { Button } from '../ui/button.tsx';
import { Line } from '../ui/form.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty, Failed } from '../ui/states.tsx';

export type Computer = ResultOf<'doctor'>;

export const DEVICE_NAMES: Record<Device, string> = {
  cpu: 'Processor',
  dml: 'DirectML',
  coreml: 'Core ML',
  cuda: 'CUDA',
  webgpu: 'WebGPU',
};

export const useComputer = () =>
  useQuery({ queryKey: ['doctor'], queryFn: () => call('doctor', {}), staleTime: 0 });

/** Several models may be built from one download. The first stands for them all. */
export const byDownload = (models: Computer['models']): Computer['models'] =>
  [...Map.groupBy(models, ({ id, title }) => `${id} ${title}`).values()].map(([first]) => first!);

export const lookAgain = (): Promise<void> => queries.invalidateQueries({ queryKey: ['doctor'] });

export const changeSettings = (changes: InputOf<'changeSettings'>): void =>
  inBackground(call('changeSettings', changes).then(lookAgain).then(restartIndexing));

/** Renders its child once the models, devices and tools of this computer are known. */
export function WithComputer({ children }: { children: (computer: Computer) => ReactNode }) {
  const { data, error } = useComputer();
  if (error) return <Failed title="The settings cannot be read" message={error.message} retry={lookAgain} />;
  return data ? children(data) : <Empty title="Looking at this computer…" />;
}

interface PathSettingProps {
  name: 'modelsFolder' | 'ffmpeg' | 'ffprobe';
  label: string;
  computer: Computer;
  /** What is shown when the user has chosen nothing. */
  otherwise: string;
  hint?: ReactNode;
}

export function PathSetting({ name, label, computer, otherwise, hint }: PathSettingProps) {
  const chosen = computer.settings[name];
  async function choose() {
    const [path] = await desktop('choose', {
      kind: name === 'modelsFolder' ? 'folder' : 'file',
      title: label,
    });
    if (path) changeSettings({ [name]: path });
  }
  return (
    <Line label={label} hint={hint}>
      <span className="path grow clipped" title={chosen ?? otherwise}>
        {chosen ?? otherwise}
      </span>
      {chosen && <Button onClick={() => changeSettings({ [name]: null })}>Reset</Button>}
      <Button onClick={() => inBackground(choose())}>Choose…</Button>
    </Line>
  );
}
