export type Menu = 'File' | 'Edit' | 'Search' | 'Playback' | 'Cut List' | 'Guide' | 'View' | 'Help';

export interface Action {
  menu: Menu;
  label: string;
  /** In the notation of Electron's accelerators. */
  keys?: string;
  /** A key that also works where a list takes `keys` for moving about. */
  otherKey?: string;
  /** A line is drawn above it in its menu. */
  startsGroup?: true;
}

const ACTIONS = {
  addFolder: { menu: 'File', label: 'Add Folder…', keys: 'CmdOrCtrl+O' },
  addFiles: { menu: 'File', label: 'Add Files…', keys: 'CmdOrCtrl+Shift+O' },
  togglePause: { menu: 'File', label: 'Pause or Resume Indexing', keys: 'CmdOrCtrl+Shift+P' },
  reveal: { menu: 'File', label: 'Reveal in File Manager', keys: 'CmdOrCtrl+Shift+R', startsGroup: true },
  settings: { menu: 'File', label: 'Settings…', keys: 'CmdOrCtrl+,', startsGroup: true },

  undo: { menu: 'Edit', label: 'Undo', keys: 'CmdOrCtrl+Z' },
  redo: { menu: 'Edit', label: 'Redo', keys: 'CmdOrCtrl+Shift+Z' },

  focusSearch: { menu: 'Search', label: 'Search', keys: 'CmdOrCtrl+F', otherKey: '/' },
  deepSearch: { menu: 'Search', label: 'Deep Search', keys: 'CmdOrCtrl+Enter' },
  saveSearch: { menu: 'Search', label: 'Save Search', keys: 'CmdOrCtrl+S' },
  moreLikeThis: { menu: 'Search', label: 'More Like This Frame', keys: 'M', startsGroup: true },
  searchByImage: { menu: 'Search', label: 'Search by Image…' },
  toggleGrouping: { menu: 'Search', label: 'Group by File', keys: 'CmdOrCtrl+G', startsGroup: true },

  togglePlay: { menu: 'Playback', label: 'Play or Pause', keys: 'Space' },
  shuttleBack: { menu: 'Playback', label: 'Play Backwards, Faster', keys: 'J' },
  stop: { menu: 'Playback', label: 'Stop', keys: 'K' },
  shuttleForward: { menu: 'Playback', label: 'Play Forwards, Faster', keys: 'L' },
  previousFrame: {
    menu: 'Playback',
    label: 'Previous Frame',
    keys: 'Left',
    otherKey: ',',
    startsGroup: true,
  },
  nextFrame: { menu: 'Playback', label: 'Next Frame', keys: 'Right', otherKey: '.' },
  backSecond: { menu: 'Playback', label: 'Back One Second', keys: 'Shift+Left' },
  forwardSecond: { menu: 'Playback', label: 'Forward One Second', keys: 'Shift+Right' },
  markIn: { menu: 'Playback', label: 'Mark In', keys: 'I', startsGroup: true },
  markOut: { menu: 'Playback', label: 'Mark Out', keys: 'O' },
  goToIn: { menu: 'Playback', label: 'Go to In', keys: 'Shift+I' },
  goToOut: { menu: 'Playback', label: 'Go to Out', keys: 'Shift+O' },
  goToKey: { menu: 'Playback', label: 'Go to Key Line', keys: 'Shift+K' },
  playRange: { menu: 'Playback', label: 'Play In to Out', keys: 'Shift+Space' },
  toggleLoop: { menu: 'Playback', label: 'Loop In to Out', keys: 'CmdOrCtrl+L' },
  zoomIn: { menu: 'Playback', label: 'Zoom Timeline In', keys: '=', startsGroup: true },
  zoomOut: { menu: 'Playback', label: 'Zoom Timeline Out', keys: '-' },

  addToCut: { menu: 'Cut List', label: 'Add to Cut List', keys: 'E' },
  addAllToCut: { menu: 'Cut List', label: 'Add All Results', keys: 'Shift+E' },
  moveClipUp: { menu: 'Cut List', label: 'Move Clip Up', keys: 'Alt+Up', startsGroup: true },
  moveClipDown: { menu: 'Cut List', label: 'Move Clip Down', keys: 'Alt+Down' },
  editNote: { menu: 'Cut List', label: 'Edit Clip’s Note', keys: 'N' },
  playCut: { menu: 'Cut List', label: 'Play Whole Cut', keys: 'P', startsGroup: true },
  newCutList: { menu: 'Cut List', label: 'New Cut List', keys: 'CmdOrCtrl+N' },
  export: { menu: 'Cut List', label: 'Export…', keys: 'CmdOrCtrl+E' },

  addTutorial: { menu: 'Guide', label: 'Add Tutorials…' },
  smallGuide: { menu: 'Guide', label: 'Small Guide on Top', keys: 'CmdOrCtrl+Alt+Shift+G' },
  guideDone: { menu: 'Guide', label: 'Step Done', keys: 'CmdOrCtrl+Alt+Shift+Right', startsGroup: true },
  guideBack: { menu: 'Guide', label: 'Step Back', keys: 'CmdOrCtrl+Alt+Shift+Left' },

  focusLibrary: { menu: 'View', label: 'Library', keys: 'CmdOrCtrl+1' },
  focusResults: { menu: 'View', label: 'Results', keys: 'CmdOrCtrl+2' },
  focusPlayer: { menu: 'View', label: 'Player', keys: 'CmdOrCtrl+3' },
  focusTranscript: { menu: 'View', label: 'Transcript', keys: 'CmdOrCtrl+4' },
  focusCutList: { menu: 'View', label: 'Cut List', keys: 'CmdOrCtrl+5' },
  focusScreenplay: { menu: 'View', label: 'Screenplay', keys: 'CmdOrCtrl+6' },
  focusGuide: { menu: 'View', label: 'Guide', keys: 'CmdOrCtrl+7' },
  focusAsk: { menu: 'View', label: 'Ask', keys: 'CmdOrCtrl+8' },

  shortcuts: { menu: 'Help', label: 'Keyboard Shortcuts', keys: 'CmdOrCtrl+/' },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;

/** The one table behind the menus, the page's keys and the shortcut sheet. */
export const actions: Record<ActionName, Action> = ACTIONS;
