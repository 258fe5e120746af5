import { useQueries, useQuery } from '@tanstack/react-query';
import type { Listening } from '../../main/media/monitor-sound.ts';
import { lengthOf, type Range } from '../../main/time/ranges.ts';
import { call } from '../bridge/calls.ts';
import { useSearch } from '../search/search.ts';
import { useThumbnail } from '../ui/thumbnail.tsx';
import { displayAspect, type Source } from './source.ts';
import { shareOf, spanning } from './timeline-view.ts';

interface LaneProps {
  source: Source;
  view: Range;
  /** In pixels. */
  width: number;
}

const FILMSTRIP_HEIGHT = 34;
const WAVEFORM_PART_SECONDS = 120;
const PEAKS_PER_SECOND = 100;

/** The numbers of the cells, each `size` seconds long, that the view touches. */
function cellsIn(view: Range, size: number): number[] {
  const first = Math.floor(view.start / size);
  return Array.from({ length: Math.ceil(view.end / size - 1e-6) - first }, (_, index) => first + index);
}

function Cell({ source: { assetId, media }, view, cell }: Omit<LaneProps, 'width'> & { cell: Range }) {
  const middle = Math.max(0, Math.min((cell.start + cell.end) / 2, media.duration - 0.1));
  const { data: url } = useThumbnail(assetId, media.video!.still ? 0 : Number(middle.toFixed(1)));
  return <span style={{ ...spanning(view, cell), backgroundImage: url && `url("${url}")` }} />;
}

export function Filmstrip({ source, view, width }: LaneProps) {
  const seconds = (lengthOf(view) * FILMSTRIP_HEIGHT * Math.max(0.75, displayAspect(source.media))) / width;
  return (
    <div className="lane filmstrip" style={{ height: FILMSTRIP_HEIGHT }}>
      {cellsIn(view, seconds).map((n) => (
        <Cell key={n} source={source} view={view} cell={{ start: n * seconds, end: (n + 1) * seconds }} />
      ))}
    </div>
  );
}

export function Waveform({ source, view, width, listening }: LaneProps & { listening: Listening }) {
  const cells = cellsIn(view, WAVEFORM_PART_SECONDS);
  const parts = useQueries({
    queries: cells.map((cell) => {
      const start = cell * WAVEFORM_PART_SECONDS;
      const end = Math.min(start + WAVEFORM_PART_SECONDS, source.media.duration);
      const count = Math.ceil((end - start) * PEAKS_PER_SECOND);
      const input = { assetId: source.assetId, start, end, count, ...listening };
      return {
        queryKey: ['waveform', input],
        queryFn: ({ signal }: { signal: AbortSignal }) => call('waveform', input, { signal }),
        enabled: source.online,
      };
    }),
  });

  const perPart = WAVEFORM_PART_SECONDS * PEAKS_PER_SECOND;
  const columns = Math.floor(width / 2);
  const peakAt = (column: number) =>
    Math.floor((view.start + (column / columns) * lengthOf(view)) * PEAKS_PER_SECOND);
  let path = '';
  for (let column = 0; column < columns; column++) {
    const [first, next] = [peakAt(column), peakAt(column + 1)];
    const peaks = parts[Math.floor(first / perPart) - cells[0]!]?.data;
    if (!peaks) continue;
    const loudest = Math.max(
      0,
      ...peaks.slice(first % perPart, (first % perPart) + Math.max(1, next - first)),
    );
    // The root lifts quiet speech into view, as an editor's own waveforms do.
    const height = Math.max(0.03, Math.sqrt(loudest));
    path += `M${column + 0.5} ${(-height).toFixed(2)}V${height.toFixed(2)}`;
  }
  return (
    <svg className="lane waveform" viewBox={`0 -1 ${columns} 2`} preserveAspectRatio="none" aria-hidden>
      <path d={path} />
    </svg>
  );
}

/** How well each part of the file answers the search. */
export function Relevance({ source: { assetId }, view }: LaneProps) {
  const query = useSearch((search) => search.settledQuery);
  const channels = useSearch((search) => search.channels);
  const { data: ranges = [] } = useQuery({
    queryKey: ['library', 'relevance', assetId, query, channels],
    queryFn: ({ signal }) => call('relevance', { assetId, query, channels }, { signal }),
    enabled: query !== '',
  });
  const x = (seconds: number) => (1000 * shareOf(view, seconds)).toFixed(1);
  const path = ranges
    .filter(({ start, end }) => end > view.start && start < view.end)
    .map(({ start, end, score }) => `M${x(start)} 1V${1 - score}H${x(end)}V1Z`);
  return (
    <svg className="lane relevance" viewBox="0 0 1000 1" preserveAspectRatio="none" aria-hidden>
      <path d={path.join('')} />
    </svg>
  );
}
