import type { Library } from '../library/library.ts';
import { cameraStage } from './camera-stage.ts';
import { pictureStage } from './picture-stage.ts';
import { soundStage } from './sound-stage.ts';
import { speechStage } from './speech-stage.ts';
import type { LibraryFootage, Stage } from './stage.ts';
import { textStage } from './text-stage.ts';
import { voicesStage } from './voices-stage.ts';

/** The channels, cheapest first; then what only adds to them. */
export const stagesOf = (library: Library): Stage<LibraryFootage>[] => [
  pictureStage,
  soundStage,
  speechStage(library),
  textStage,
  voicesStage(library),
  cameraStage,
];
