import { create } from 'zustand';
import type { Progress } from '../../main/base/job.ts';
import type { Entry, ScreenplayFormat } from '../../main/story/screenplay/entries.ts';
import { framesOf } from '../../main/time/frames.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { queries } from '../app/queries.ts';
import { call, desktop } from '../bridge/calls.ts';
import { cutsBeside, makeMarksExact } from '../player/exact-marks.ts';
import { seek, setMarks, usePlayer } from '../player/player.ts';
import type { Source } from '../player/source.ts';
import { searchAgain } from '../search/search.ts';
import { tell } from '../ui/messages.tsx';
import { tellWritten } from '../ui/reveal.ts';
import { counted, nameOf } from '../ui/words.ts';

export const FORMAT_LABELS: Record<ScreenplayFormat, string> = {
  txt: 'Plain text',
  fountain: 'Fountain screenplay',
  csv: 'Spreadsheet (CSV)',
};

export const screenplayKey = (assetId: number) => ['library', 'screenplay', assetId];

export const wordsOf = (entry: Entry): string => (entry.kind === 'shot' && entry.action) || entry.text;

/** Marks the entry in the player, so that it can be played or added to a cut list. */
export function markEntry({ assetId, media }: Source, entry: Entry): void {
  const marks = framesOf(entry, rateOf(media));
  usePlayer.setState({ note: wordsOf(entry) });
  setMarks(marks);
  seek(marks.in);
  const { kind, start, end } = entry;
  if (kind === 'shot' && end > start) makeMarksExact(cutsBeside({ assetId, start, end }));
}

export async function nameSpeaker(
  file: number,
  whom: { speaker: string } | { line: number },
  name: string,
): Promise<void> {
  await call('nameSpeaker', { file, ...whom, name });
  searchAgain();
  // The name may now be known in other files too.
  await queries.invalidateQueries({ queryKey: ['library'] });
}

export async function exportScreenplay({ assetId, path }: Source, format: ScreenplayFormat): Promise<void> {
  const name = `${nameOf(path).replace(/\.[^.]*$/, '')} screenplay`;
  const output = await desktop('chooseDestination', { name, extension: format, kind: FORMAT_LABELS[format] });
  if (!output) return;
  await call('exportScreenplay', { file: assetId, output, format });
  tellWritten(output);
}

/** It goes on while the user looks at other files and panels. */
export const useDescribing = create<{ running?: { stop: () => void; progress?: Progress } }>(() => ({}));

export async function describeShots({ assetId }: Source): Promise<void> {
  const controller = new AbortController();
  const stop = () => controller.abort();
  const refresh = () =>
    queries.invalidateQueries({ queryKey: screenplayKey(assetId) }, { cancelRefetch: false });
  const onProgress = (progress: Progress) => {
    useDescribing.setState({ running: { stop, progress } });
    void refresh();
  };
  useDescribing.setState({ running: { stop } });
  try {
    const { failed } = await call(
      'describeShots',
      { file: assetId },
      { signal: controller.signal, onProgress },
    );
    if (failed > 0)
      tell({ text: `The language model gave no action line for ${counted(failed, 'shot')}.`, failure: true });
  } finally {
    useDescribing.setState({ running: undefined });
    await queries.invalidateQueries({ queryKey: screenplayKey(assetId) });
  }
}
