import { LIMITS } from "../../server/limits"
import { startServer } from "../../server/start"
import { servedBuild } from "../../tools/load-build"
import { repeatableSeeds } from "../../tools/online/seeds"
import { doorsteps } from "./houses"

const { limits, ...settings } = JSON.parse(process.argv[2])
// A test that sets limits of its own is not about the quotas.
const quotas = Object.fromEntries(Object.keys(LIMITS.quotas).map((name) => [name, [10_000, 1]]))
const server = await startServer({
  host: "127.0.0.1",
  port: 0,
  ...servedBuild(),
  drawSeed: repeatableSeeds(),
  deal: doorsteps,
  limits: limits && { ...limits, quotas },
  ...settings,
})
process.once("SIGTERM", server.stop)
console.log(`At ${server.url}/ now`)
