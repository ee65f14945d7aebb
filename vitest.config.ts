import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/samples/**"],
    globalSetup: "test/support/build.ts",
    setupFiles: "tools/project/matchers.ts",
    maxWorkers: "100%",
    // Only a guard against hangs: no test measures the wall clock.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
})
