export const SHOT_SIZES = ['wide', 'medium', 'close-up'] as const;
export type ShotSize = (typeof SHOT_SIZES)[number];

export const CAMERA_MOVES = [
  'still',
  'pan left',
  'pan right',
  'tilt up',
  'tilt down',
  'zoom in',
  'zoom out',
  'shaky',
] as const;
export type CameraMove = (typeof CAMERA_MOVES)[number];

/** In the camera's evidence, where the picture could not be followed: a cut, as a rule. */
export const LOST_TRACK = 'lost';
