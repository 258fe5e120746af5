import { create } from 'zustand';
import type { Progress } from '../../main/base/job.ts';
import { queries } from '../app/queries.ts';
import { call, type CallOptions, desktop } from '../bridge/calls.ts';
import { refreshCutList } from '../cut-list/cut-list.ts';
import { lookAtLibrary } from '../library/library.ts';
import { Button } from '../ui/button.tsx';
import { Line } from '../ui/form.tsx';
import { inBackground, tell } from '../ui/messages.tsx';
import { busyWith, TaskProgress } from '../ui/progress.tsx';
import { tellWritten } from '../ui/reveal.ts';
import { counted, nameOf } from '../ui/words.ts';

/** The work in hand, which goes on if the settings are closed. */
const useWork = create<{ progress?: Progress; cancel?: () => void }>(() => ({}));

async function watched<Result>(work: (options: CallOptions) => Promise<Result>): Promise<Result> {
  const stop = new AbortController();
  useWork.setState({ progress: busyWith('Starting'), cancel: () => stop.abort() });
  try {
    return await work({ signal: stop.signal, onProgress: (now) => useWork.setState({ progress: now }) });
  } finally {
    useWork.setState({}, true);
  }
}

/** The system's dialog has asked before replacing a file. */
async function chooseDestination(name: string) {
  const output = await desktop('chooseDestination', { name, extension: 'rushes', kind: 'Rushes' });
  return output && { output, replace: true };
}

async function showChanges(text: string, notes: string[]): Promise<void> {
  await Promise.all([lookAtLibrary(), refreshCutList(), queries.invalidateQueries()]);
  tell({ text });
  for (const note of notes) tell({ text: note, failure: true });
}

async function saveAnalysis(): Promise<void> {
  const [folder] = await desktop('choose', { kind: 'folder', title: 'Save the analysis of which folder?' });
  const to = folder && (await chooseDestination(nameOf(folder)));
  if (!to) return;
  const { file, assets, stages } = await watched((options) =>
    call('saveAnalysis', { folder, ...to }, options),
  );
  const rest = stages.some(({ toDo }) => toDo > 0) ? ' What is not yet indexed is left out.' : '';
  tellWritten(file, `Saved the analysis of ${counted(assets, 'file')}.${rest}`);
}

async function merge(): Promise<void> {
  const [file] = await desktop('choose', { kind: 'archive', title: 'Merge a saved analysis' });
  if (!file) return;
  const { assets, offline, notes } = await watched((options) => call('mergeAnalysis', { file }, options));
  const rest = offline > 0 ? ` Offline until you relink them: ${offline}.` : '';
  await showChanges(`Merged the analysis of ${counted(assets, 'file')}.${rest}`, notes);
}

async function backUp(): Promise<void> {
  const to = await chooseDestination(`Rushes backup ${new Date().toISOString().slice(0, 10)}`);
  if (!to) return;
  const { file } = await watched((options) => call('backUp', to, options));
  tellWritten(file, 'Backed up the library.');
}

async function restore(): Promise<void> {
  const [file] = await desktop('choose', { kind: 'archive', title: 'Restore from a backup' });
  if (!file) return;
  const { assets, records, notes } = await watched((options) => call('restore', { file }, options));
  const added = records.map((each) => ` Added ${each.kind}: ${each.added}.`).join('');
  await showChanges(`Restored a backup of ${counted(assets, 'file')}.${added}`, notes);
}

export function ArchiveSettings() {
  const { progress, cancel } = useWork();
  const button = (label: string, run: () => Promise<void>) => (
    <Button disabled={progress !== undefined} onClick={() => inBackground(run())}>
      {label}
    </Button>
  );
  return (
    <>
      <Line label="Shared analysis" hint="Index a folder on one machine, and search it at once on others.">
        {button('Save…', saveAnalysis)}
        {button('Merge…', merge)}
      </Line>
      <Line
        label="Backup"
        hint="The index, your settings and all that you made. Restoring adds what is missing, and replaces nothing."
      >
        {button('Back up…', backUp)}
        {button('Restore…', restore)}
      </Line>
      {progress && (
        <Line label="Progress">
          <div className="grow">
            <TaskProgress progress={progress} />
          </div>
          <Button onClick={cancel}>Cancel</Button>
        </Line>
      )}
    </>
  );
}
