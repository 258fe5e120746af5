import type { Stage } from './stage.ts';

export const soundStage: Stage = {
  channel: 'sound',
  task: 'Indexing sound',
  versionFor: () => undefined,
  async *analyse() {},
};
