import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { copyCheckout } from "../../tools/bench/checkout-copy"
import { scratch } from "./cli"

export const copyOfProject = () => copyCheckout(scratch())

/** Its firmware stops at a round's first tick. The fault is in the console, since the build would find one in a game. */
export function projectThatPanics() {
  const folder = copyOfProject()
  const file = join(folder, "src/console/screens/round.ts")
  writeFileSync(file, readFileSync(file, "utf8").replace("gameClock.tick()", "Buffer.alloc(1)[5] = 0"))
  return folder
}
