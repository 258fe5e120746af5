import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

const heavy = (name: string, fileParallelism = true) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    setupFiles: ['test/support/isolate-settings.ts'],
    fileParallelism,
    testTimeout: 10 * MINUTE,
    hookTimeout: 10 * MINUTE,
  },
});

export default defineConfig({
  test: {
    // Tests spend much of their time waiting for other processes, but each may hold gigabytes of models.
    maxWorkers: 2,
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
      // Windows on one display would take the focus from each other.
      heavy('window', false),
      heavy('shared'),
      heavy('package'),
    ],
  },
});
