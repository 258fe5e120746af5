import { pictureStage } from './picture-stage.ts';
import { soundStage } from './sound-stage.ts';
import type { Stage } from './stage.ts';
import { textStage } from './text-stage.ts';

/** Cheapest first. */
export const STAGES: readonly Stage[] = [pictureStage, soundStage, textStage];
