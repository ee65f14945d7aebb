import { frameBytes } from "../hardware/frame"
import { releaseHeap } from "../hardware/heap"
import { rest } from "../hardware/loop"
import { glyphColumns, loadFont } from "../shell/font"
import type { Game } from "../shell/game"
import { Phase } from "../shell/rules"
import { startEvents } from "./events"
import type { Layout } from "./saves/pack"
import { systemSettings } from "./saves/settings"
import { reportFaultySaves } from "./screens/notices"
import { pauseMenu, preparePauseMenu } from "./screens/pause-menu"
import { play } from "./screens/play"
import { activeState, loadGames, openGame } from "./session"
import { consoleStatus } from "./status"

// Loading is slow while the heap is held, so the games get a pass of their own.
await rest(0)

export async function runConsole(games: Game[], savedFields: Record<string, () => Layout>): Promise<void> {
  Object.assign(consoleStatus, { settings: systemSettings, frame: frameBytes, font: glyphColumns })
  await loadFont()
  await preparePauseMenu()
  await loadGames(games, savedFields)
  startEvents()
  releaseHeap()
  await openGame()
  await reportFaultySaves()
  if (activeState.phase === Phase.Playing) await pauseMenu()
  while (true) {
    await play()
    await pauseMenu()
  }
}
