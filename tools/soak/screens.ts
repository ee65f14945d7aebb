import type { Build } from "../../sim/core/build"
import type { Handheld } from "../../sim/core/handheld"
import * as navigator from "../../sim/harness/games/navigator/screens"
import type { Screen } from "../../src/console/status"
import type { GameState } from "../../src/shell/rules"
import { playsOnline } from "../online/arena"

const SHARED: Screen[] = ["self-test", "erase question", "erased", "system", "games"]
const ONLINE: Screen[] = ["online notice", "online menu", "online race", "online pause"]
const OF_EACH_GAME: Screen[] = ["start", "playing", "options", "scores", "controls", "pause menu", "countdown", "end"]

/** A game's `screens.ts` names the screens that it has during play. */
interface OwnScreens {
  SCREENS: string[]
  screenOf(state: GameState): string | undefined
}

export interface Screens {
  all: string[]
  /** Which of them a waiting firmware is on. */
  of(handheld: Handheld): string
}

export function findScreens(build: Build): Screens {
  const own: Record<string, OwnScreens> = { Navigator: navigator }
  const ofGames = build.games.flatMap(({ name }) =>
    [...OF_EACH_GAME, ...(own[name]?.SCREENS ?? [])].map((screen) => `${name}: ${screen}`),
  )
  return {
    all: [...ofGames, ...SHARED, ...(playsOnline(build) ? ONLINE : []), "dimmed", "asleep", "off", "no panel"],
    of: ({ inspector, isOff }) => {
      const { screen, power, panelLost } = inspector.status
      if (isOff || power !== "on") return power
      if (panelLost) return "no panel"
      if (SHARED.includes(screen) || ONLINE.includes(screen)) return screen
      const { name } = inspector.read<{ name: string }>("activeGame")
      return `${name}: ${(screen === "playing" && own[name]?.screenOf(inspector.read("activeState"))) || screen}`
    },
  }
}
