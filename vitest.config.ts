import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

/** Tests that run models, ffmpeg or Electron take one file at a time, since each can fill the processor. */
const heavy = (name: string) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    setupFiles: ['test/support/isolate-settings.ts'],
    fileParallelism: false,
    testTimeout: 10 * MINUTE,
    hookTimeout: 10 * MINUTE,
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          setupFiles: ['test/support/isolate-settings.ts'],
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      heavy('models'),
      heavy('window'),
      heavy('shared'),
      heavy('package'),
    ],
  },
});
