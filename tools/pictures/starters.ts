import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { STARTERS } from "../../builder/project"
import { toPng } from "../../sim/core/png"
import { type BytecodePlay, playBytecode } from "../../sim/harness/on-bytecode"
import type { GameState } from "../../src/shell/rules"
import { ROOT } from "../paths"
import { allStarters } from "../soak/starters"

type Play = BytecodePlay<GameState, unknown>

/** Each plays from the start of a round to a moment that shows the game. */
const SCENES: Record<string, (play: Play) => void> = {
  comet: (play) => play.wait("5.2s"),
  runner: (play) => {
    play.wait("1.7s")
    play.hold("up", "200ms")
  },
  platformer: (play) => {
    play.press("right")
    play.wait("1.5s")
    play.hold("up", "200ms")
  },
  sokoban: (play) => {
    play.command("set", { room: 5 })
    play.tap("b")
    play.wait("0.5s")
  },
}

/** Writes docs/pictures/starter-NAME.png for each. */
export function renderStarters(): void {
  const build = allStarters()
  for (const [place, starter] of STARTERS.entries()) {
    const play: Play = playBytecode(
      build,
      { name: build.games[place].name, commands: { set: Object.assign } },
      { seed: 1 },
    )
    play.tap("right")
    SCENES[starter](play)
    play.until(() => play.status.waiting)
    const png = toPng(play.handheld.pixels(), { colours: "yellow-blue", scale: 3 })
    writeFileSync(join(ROOT, "docs/pictures", `starter-${starter}.png`), png)
  }
}
