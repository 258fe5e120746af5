import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Progress } from '../../main/base/job.ts';
import type { Editor, Format } from '../../main/cuts/targets.ts';
import type { CutSettings } from '../../main/library/cut-lists.ts';
import { formatRate, parseSequenceRate, SEQUENCE_RATES } from '../../main/time/rates.ts';
import { useRemembered } from '../app/session.ts';
import { call, desktop } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { closeDialog, Dialog } from '../ui/dialog.tsx';
import { Choice } from '../ui/form.tsx';
import { inBackground } from '../ui/messages.tsx';
import { busyWith, TaskProgress } from '../ui/progress.tsx';
import { tellWritten } from '../ui/reveal.ts';
import { Notice } from '../ui/states.tsx';
import { counted } from '../ui/words.ts';
import { whenExact } from './add-clips.ts';
import { changeCutList, useCutList } from './cut-list.ts';

const HANDLE_SECONDS = [0, 0.5, 1, 2, 5];

function SequenceSettings() {
  const { settings, sequence } = useCutList((state) => state.list!);
  const change = (changes: CutSettings) =>
    inBackground(changeCutList({ settings: { ...settings, ...changes } }));
  const handles = [...new Set([...HANDLE_SECONDS, settings.handles ?? 0])];
  return (
    <>
      <Choice
        label="Frame rate"
        value={settings.rate ? formatRate(settings.rate) : ''}
        options={[
          ['', settings.rate ? 'As the footage' : `As the footage (${formatRate(sequence.rate)})`],
          ...SEQUENCE_RATES.map((rate) => [formatRate(rate), formatRate(rate)] as const),
        ]}
        onChange={(text) => change({ rate: parseSequenceRate(text) })}
      />
      <Choice
        label="Handles"
        value={String(settings.handles ?? 0)}
        options={handles.map((seconds) => [
          String(seconds),
          seconds === 0 ? 'None' : `${seconds} s at each end`,
        ])}
        onChange={(text) => change({ handles: Number(text) })}
      />
    </>
  );
}

export function ExportDialog() {
  const { id, name, settings } = useCutList((state) => state.list!);
  const clipCount = useCutList((state) => state.clips.length);
  const editor = useRemembered((state) => state.editor);
  const [chosenFormat, setFormat] = useState<Format>();
  const [progress, setProgress] = useState<Progress>();
  const exporting = useRef<AbortController>(undefined);
  useEffect(() => () => exporting.current?.abort(), []);

  const { data: targets = [] } = useQuery({
    queryKey: ['exportTargets'],
    queryFn: () => call('exportTargets', {}),
  });
  const target = targets.find((each) => each.editor === editor);
  const format = target?.formats.find((each) => each.format === (chosenFormat ?? target.best));
  const request = { id, editor, format: chosenFormat };
  const preview = useQuery({
    queryKey: ['previewExport', request, settings],
    queryFn: ({ signal }) => whenExact().then(() => call('previewExport', request, { signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const writing = useMutation({
    async mutationFn() {
      const output = await desktop('chooseDestination', {
        name,
        extension: format!.extension,
        kind: format!.label,
      });
      if (!output) return;
      const { signal } = (exporting.current = new AbortController());
      const { files } = await call('exportCut', { ...request, output }, { signal, onProgress: setProgress });
      closeDialog();
      tellWritten(files[0]!, files.length > 1 ? `Exported ${counted(files.length, 'file')}` : undefined);
    },
  });

  const failure = writing.error ?? preview.error;
  const ready = format && preview.isSuccess && !preview.isPlaceholderData && !writing.isPending;
  const footer = (
    <>
      <span className="faint grow">{counted(clipCount, 'clip')}</span>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        look="primary"
        data-first-focus
        aria-disabled={!ready}
        onClick={() => ready && writing.mutate()}
      >
        Export…
      </Button>
    </>
  );
  return (
    <Dialog title={`Export “${name}”`} footer={footer}>
      <fieldset className="form" disabled={writing.isPending} onChange={() => writing.reset()}>
        <Choice<Editor>
          label="Editor"
          value={editor}
          options={targets.map((each) => [each.editor, each.label])}
          onChange={(chosen) => {
            useRemembered.setState({ editor: chosen });
            setFormat(undefined);
          }}
        />
        <Choice<Format>
          label="Format"
          value={format?.format}
          options={(target?.formats ?? []).map((each) => [
            each.format,
            `${each.label} (.${each.extension})${each.format === target?.best ? ' – recommended' : ''}`,
          ])}
          onChange={setFormat}
        />
        <SequenceSettings />
      </fieldset>
      {preview.isPending && <TaskProgress progress={busyWith('Checking the clips…')} />}
      {preview.data?.warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      {failure && <Notice failure>{failure.message}</Notice>}
      {writing.isPending && progress && <TaskProgress progress={progress} />}
    </Dialog>
  );
}
