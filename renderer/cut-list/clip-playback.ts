import { framesOf } from '../../main/time/frames.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { type Cue, open, playThrough, usePlayer } from '../player/player.ts';
import { changeClip, type Clip, useCutList } from './cut-list.ts';

const cueOf = ({ key, assetId, start, end }: Clip): Cue => ({
  assetId,
  range: { start, end },
  clip: { key, trim: (range) => changeClip('Trim clip', key, range) },
});

export function openClip(clip: Clip, options?: { play: boolean }): Promise<void> {
  useCutList.setState({ selected: clip.key });
  return open(cueOf(clip), options);
}

export const playCut = (from = 0): Promise<void> =>
  playThrough(useCutList.getState().clips.slice(from).map(cueOf));

// The list's selection follows the cut as it plays.
usePlayer.subscribe(({ cue }, before) => {
  if (cue?.clip && cue !== before.cue) useCutList.setState({ selected: cue.clip.key });
});

// The player's marks follow its clip through undo and redo, and let go of a clip that has been removed.
useCutList.subscribe(({ clips }, before) => {
  const { cue } = usePlayer.getState();
  if (!cue?.clip || clips === before.clips) return;
  const isInPlayer = ({ key }: Clip) => key === cue.clip?.key;
  const [clip, was] = [clips.find(isInPlayer), before.clips.find(isInPlayer)];
  if (!clip) usePlayer.setState({ cue: { ...cue, clip: undefined } });
  else if (clip.start !== was?.start || clip.end !== was.end) {
    usePlayer.setState({ marks: framesOf(clip, rateOf(clip.media)) });
  }
});
