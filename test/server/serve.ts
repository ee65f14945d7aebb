// The `serve` command alone, so that its tests need not wait for the rest of the command line to load.
import { join } from "node:path"
import { serveCommand } from "../../server/command"
import { DIST } from "../../tools/paths"

await serveCommand(async () => ({ dist: DIST, web: join(DIST, "web"), games: [] }))
  .parseAsync()
  .catch((error) => {
    console.error(error.message)
    process.exitCode = 1
  })
