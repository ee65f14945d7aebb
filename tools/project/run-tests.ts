import { join } from "node:path"
import { startVitest } from "vitest/node"
import { BUILD_VARIABLE } from "../load-build"
import { ROOT } from "../paths"

/** Only a guard against hangs. */
const TIMEOUT_MS = 300_000

/** Runs the tests in these games' folders against a build. A folder needs no packages of its own for that. */
export async function runTests(folders: string[], build: string, filters: string[]): Promise<void> {
  if (!folders.length) throw new Error("There is no game's folder to test. Run this in one, or name it with --games.")
  for (const root of folders) {
    const vitest = await startVitest(
      "test",
      filters,
      {
        root,
        config: false,
        watch: false,
        cache: false,
        testTimeout: TIMEOUT_MS,
        setupFiles: join(ROOT, "tools/project/matchers.ts"),
        env: { [BUILD_VARIABLE]: build },
        alias: [
          { find: "snake-handheld/test", replacement: join(ROOT, "tools/project/harness.ts") },
          { find: /^snake-handheld\//, replacement: `${ROOT}/` },
        ],
      },
      { esbuild: { tsconfigRaw: "{}" }, server: { fs: { strict: false } } },
    )
    await vitest.close()
  }
}
