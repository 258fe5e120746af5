import { CircleAlert, Download, FolderPlus, ShieldCheck } from 'lucide-react';
import prettyBytes from 'pretty-bytes';
import { perform } from '../app/perform.ts';
import { session } from '../app/session.ts';
import { byDownload, useComputer } from '../settings/computer.tsx';
import { Button } from '../ui/button.tsx';
import { inBackground } from '../ui/messages.tsx';
import { Empty } from '../ui/states.tsx';
import { chooseLibrary, lookAtLibrary, openDefaultLibrary } from './library.ts';

/** What this computer still lacks: ffmpeg, or the models. */
function Needs() {
  const { data } = useComputer();
  if (!data) return null;
  const missing = Object.values(data.tools).find((tool) => !tool.ok);
  if (missing) {
    return (
      <li className="row danger selectable">
        <CircleAlert />
        {missing.error.message}
      </li>
    );
  }
  const recogniser = `speech-${data.speechModel ?? 'base'}`;
  const bytes = byDownload(data.models)
    .filter(({ name, present }) => !present && (!name.startsWith('speech-') || name === recogniser))
    .reduce((sum, model) => sum + model.bytes, 0);
  if (bytes === 0) return null;
  return (
    <li className="row">
      <Download />
      The models, {prettyBytes(bytes)} in all, download once, as they are needed.
    </li>
  );
}

export function Welcome() {
  return (
    <div className="welcome">
      <div className="target">
        <FolderPlus />
        <h2>Drop a folder of footage here</h2>
        <p className="soft">
          Rushes looks and listens through it once. Then describe any moment in your own words, and send it to
          your editor.
        </p>
        <div className="row">
          <Button look="primary" className="large" autoFocus onClick={() => perform('addFolder')}>
            Choose a folder…
          </Button>
          <Button className="large" onClick={() => perform('addFiles')}>
            Choose files…
          </Button>
        </div>
      </div>
      <ul className="stack faint">
        <li className="row">
          <ShieldCheck />
          Your footage is only read, and never leaves this computer.
        </li>
        <Needs />
      </ul>
    </div>
  );
}

export function UnusableLibrary({ message }: { message: string }) {
  const buttons = (
    <>
      <Button onClick={() => inBackground(lookAtLibrary())}>Try again</Button>
      <Button onClick={() => inBackground(chooseLibrary())}>Choose another library…</Button>
      {!session.libraryIsDefault && (
        <Button onClick={() => inBackground(openDefaultLibrary())}>Use the default library</Button>
      )}
    </>
  );
  return (
    <div className="welcome">
      <Empty icon={CircleAlert} title="The library cannot be opened" buttons={buttons}>
        <span role="alert">{message}</span>
      </Empty>
    </div>
  );
}
