import type { Stage } from './stage.ts';

export const textStage: Stage = {
  channel: 'text',
  task: 'Indexing text',
  versionFor: () => undefined,
  async *analyse() {},
};
