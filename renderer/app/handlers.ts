import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { nominalRate } from '../../main/time/rates.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { desktop } from '../bridge/calls.ts';
import { playCut } from '../cut-list/clip-playback.ts';
import { moveClip, newCutList, redo, undo, useCutList, whenSaved } from '../cut-list/cut-list.ts';
import { ExportDialog } from '../cut-list/export-dialog.tsx';
import { chooseTutorials, goBack, markDone } from '../guide/guide.ts';
import { toggleSmallGuide } from '../guide/small-guide.tsx';
import { chooseAndAdd, togglePause } from '../library/library.ts';
import * as player from '../player/player.ts';
import { zoom } from '../player/timeline-view.ts';
import { addItems, addPlayerRange, findLikeImage, findLikePlayhead } from '../results/open-item.ts';
import { useResults } from '../results/results.ts';
import { toggleSaved } from '../search/saved-searches.ts';
import { searchDeeply } from '../search/search.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { showDialog } from '../ui/dialog.tsx';
import { tell } from '../ui/messages.tsx';
import { reveal } from '../ui/reveal.ts';
import { showTab, type Tab } from './companion-panel.tsx';
import { isTyping } from './keyboard.ts';
import type { Handlers } from './perform.ts';
import { useRemembered } from './session.ts';
import { ShortcutSheet } from './shortcut-sheet.tsx';

const { usePlayer } = player;

/** A panel that is still loading holds the focus itself, and hands it on when its contents come. */
function focusPanel(id: string): void {
  const panel = document.getElementById(id);
  if (!panel) return;
  const first = () => panel.querySelector<HTMLElement>('[data-first-focus]');
  (first() ?? panel).focus();
  if (document.activeElement !== panel) return;
  const loading = new MutationObserver(() => first()?.focus());
  loading.observe(panel, { childList: true, subtree: true });
  panel.addEventListener('blur', () => loading.disconnect(), { once: true });
}

function focusTab(tab: Tab): void {
  flushSync(() => showTab(tab));
  focusPanel('companion');
}

function stepSeconds(seconds: number): void {
  const { deck } = usePlayer.getState();
  if (deck) player.step(seconds * nominalRate(rateOf(deck.source.media)));
}

function moveSelectedClip(distance: number): void {
  const { selected } = useCutList.getState();
  if (selected) moveClip(selected, (index) => index + distance);
}

/** In a text field these keys are the field's own. */
const orInField = (command: 'undo' | 'redo', otherwise: () => void) => () =>
  isTyping() ? document.execCommand(command) : otherwise();

export const handlers: Handlers = {
  addFolder: () => chooseAndAdd('folders'),
  addFiles: () => chooseAndAdd('files'),
  togglePause,
  reveal() {
    const path = usePlayer.getState().deck?.source.path;
    if (path) reveal(path);
  },
  settings: () => showDialog(createElement(SettingsDialog)),

  undo: orInField('undo', undo),
  redo: orInField('redo', redo),

  focusSearch: () => document.querySelector<HTMLInputElement>('#search')?.select(),
  deepSearch: searchDeeply,
  saveSearch: () => toggleSaved(),
  moreLikeThis: findLikePlayhead,
  async searchByImage() {
    const [image] = await desktop('choose', { kind: 'image', title: 'Find footage like a picture' });
    if (image) findLikeImage(image);
  },
  toggleGrouping: () => useRemembered.setState(({ groupByFile }) => ({ groupByFile: !groupByFile })),

  togglePlay: player.togglePlay,
  shuttleBack: () => player.shuttle(-1),
  stop: player.stop,
  shuttleForward: () => player.shuttle(1),
  previousFrame: () => player.step(-1),
  nextFrame: () => player.step(1),
  backSecond: () => stepSeconds(-1),
  forwardSecond: () => stepSeconds(1),
  markIn: () => player.mark('in'),
  markOut: () => player.mark('out'),
  goToIn: () => player.seek(usePlayer.getState().marks.in),
  goToOut: () => player.seek(usePlayer.getState().marks.out - 1),
  goToKey: player.goToKey,
  playRange: player.playRange,
  toggleLoop: () => usePlayer.setState(({ loop }) => ({ loop: !loop })),
  zoomIn: () => zoom(2),
  zoomOut: () => zoom(0.5),

  addToCut: addPlayerRange,
  addAllToCut() {
    const { shown } = useResults.getState();
    return shown.length > 0 && addItems(shown);
  },
  moveClipUp: () => moveSelectedClip(-1),
  moveClipDown: () => moveSelectedClip(1),
  editNote: () => whenSaved().then(() => useCutList.setState(({ selected }) => ({ noting: selected }))),
  playCut: () => playCut(),
  newCutList,
  async export() {
    await whenSaved();
    if (useCutList.getState().clips.length > 0) showDialog(createElement(ExportDialog));
    else tell({ text: 'There is nothing to export. Add a clip to the cut list first.', failure: true });
  },

  async addTutorial() {
    await chooseTutorials();
    showTab('Guide');
  },
  smallGuide: toggleSmallGuide,
  guideDone: markDone,
  guideBack: goBack,

  focusLibrary: () => focusPanel('library'),
  focusResults: () => focusPanel('results'),
  focusPlayer: () => focusPanel('player'),
  focusTranscript: () => focusTab('Transcript'),
  focusCutList: () => focusPanel('cut-list'),
  focusScreenplay: () => focusTab('Screenplay'),
  focusGuide: () => focusTab('Guide'),
  focusAsk: () => focusTab('Ask'),

  shortcuts: () => showDialog(createElement(ShortcutSheet)),
};
