import prettyBytes from 'pretty-bytes';
import type { SpeechSize } from '../../main/base/settings.ts';
import { Choice } from '../ui/form.tsx';
import { byDownload, changeSettings, DEVICE_NAMES, PathSetting, WithComputer } from './computer.tsx';

export function ModelSettings() {
  return (
    <WithComputer>
      {(computer) => (
        <>
          <div className="form">
            <Choice<SpeechSize | ''>
              label="Speech model"
              value={computer.settings.speechModel}
              options={[
                ['', 'Automatic: the best that this computer runs quickly'],
                ['tiny', 'Tiny: the fastest'],
                ['base', 'Base'],
                ['small', 'Small: the most accurate'],
              ]}
              hint="A change transcribes the library again. The old transcripts serve until then."
              onChange={(size) => changeSettings({ speechModel: size || null })}
            />
            <PathSetting
              name="modelsFolder"
              label="Models folder"
              computer={computer}
              otherwise="None: download each model on first use"
              hint="For a computer with no network: a folder of models copied from elsewhere."
            />
          </div>
          <table>
            <thead>
              <tr>
                <th>For</th>
                <th>Model</th>
                <th>Licence</th>
                <th className="amount">Size</th>
                <th>Runs on</th>
              </tr>
            </thead>
            <tbody>
              {byDownload(computer.models).map(
                ({ name, purpose, title, licence, bytes, present, device }) => (
                  <tr key={name}>
                    <td>{purpose}</td>
                    <td className="soft">{title}</td>
                    <td className="soft">{licence}</td>
                    <td className="soft numeric amount">{prettyBytes(bytes)}</td>
                    <td className={present ? 'numeric' : 'numeric faint'}>
                      {present ? DEVICE_NAMES[device] : 'Not downloaded'}
                    </td>
                  </tr>
                ),
              )}
            </tbody>
          </table>
        </>
      )}
    </WithComputer>
  );
}
