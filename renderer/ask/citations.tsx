import { clsx } from 'clsx';
import { Plus } from 'lucide-react';
import type { Citation } from '../../main/answers/answer.ts';
import { formatClock } from '../../main/time/clock.ts';
import { addClips } from '../cut-list/add-clips.ts';
import { cutsBeside, openExactly } from '../player/exact-marks.ts';
import { Button, Hint, IconButton } from '../ui/button.tsx';
import { KINDS } from '../ui/channels.ts';
import { inBackground } from '../ui/messages.tsx';
import { nameOf } from '../ui/words.ts';

function Chip({ citation, note }: { citation: Citation; note: string }) {
  const { assetId, file, start, end, channel, quote, speaker, inPart } = citation;
  const { icon: Icon, label } = KINDS[channel];
  const place = `${nameOf(file)} ${formatClock(start)}`;
  const findEdges = cutsBeside(citation, channel === 'speech' ? [{ start, end }] : []);
  return (
    <span className={clsx('citation', { partial: inPart })}>
      <Hint text={quote ? `${speaker ? `${speaker}: ` : ''}“${quote}”` : label}>
        <Button
          look="quiet"
          aria-label={`Play ${place}${inPart ? ' in part' : ''}`}
          onClick={() =>
            inBackground(openExactly({ assetId, range: { start, end }, note }, findEdges, { play: true }))
          }
        >
          <Icon className={`tinted tint-${channel}`} />
          <span className="clipped">{nameOf(file)}</span>{' '}
          <span className="numeric">{formatClock(start)}</span>
          {inPart && ' in part'}
        </Button>
      </Hint>
      <IconButton
        icon={Plus}
        label={`Add ${place} to the cut list`}
        onClick={() => inBackground(addClips([{ assetId, start, end, note, findEdges }]))}
      />
    </span>
  );
}

/** Chips that play a range, or add it to the cut list with `note`. */
export function Citations({ citations, note, lead }: { citations: Citation[]; note: string; lead?: string }) {
  if (citations.length === 0) return null;
  return (
    <div className="citations">
      {lead && <span className="faint">{lead}</span>}
      {citations.map((citation, n) => (
        <Chip key={n} citation={citation} note={note} />
      ))}
    </div>
  );
}
