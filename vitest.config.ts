import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], more = {}) => ({
  test: { name, include, chaiConfig: { truncateThreshold: 500 }, testTimeout: 60_000, hookTimeout: 60_000, ...more },
});
const OWN_COMMAND = [
  'test/browser/**',
  'test/faults/**',
  'test/package/**',
  'test/simulation/**',
  '**/*.postgres.test.ts',
];

export default defineConfig({
  test: {
    // Much of a scenario's time is waiting, so every core gets a worker.
    maxWorkers: '100%',
    projects: [
      project('main', ['test/**/*.test.ts'], { exclude: [...OWN_COMMAND, 'test/wide/**'], isolate: false }),
      project('wide', ['test/**/*.test.ts'], { exclude: OWN_COMMAND, isolate: false, env: { WIDE: 'true' } }),
      project(
        'postgres',
        [
          'test/store/*.test.ts',
          'test/app/scheduler.test.ts',
          'test/scenarios/*.test.ts',
          'test/**/*.postgres.test.ts',
        ],
        {
          exclude: ['**/*.sqlite.test.ts'],
          isolate: false,
          // The scenarios' second run also looks for English outside the message files.
          env: { TEST_DATABASE: 'postgres', PSEUDO_LANGUAGE: 'true' },
          globalSetup: 'test/support/postgres-setup.ts',
        },
      ),
      project('faults', ['test/faults/*.test.ts'], { exclude: ['**/*.postgres.test.ts'], testTimeout: 180_000 }),
      project('simulation', ['test/simulation/*.test.ts']),
      project('browser', ['test/browser/*.test.ts']),
      project('package', ['test/package/*.test.ts'], { hookTimeout: 900_000 }),
    ],
  },
});
